"""The one reader of tables that people save: CSV and its many dialects."""

from cosim.tables.log import Log, Series
from cosim.tables.table import Table, read_table
from cosim.tables.text import read_text

__all__ = ["Log", "Series", "Table", "read_table", "read_text"]
