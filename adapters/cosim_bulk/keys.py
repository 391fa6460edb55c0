"""Pointing an error at the setting that caused it."""

from collections.abc import Iterator
from contextlib import contextmanager

from cosim import InputError


@contextmanager
def under(key: str) -> Iterator[None]:
    """Put `key` in front of the key of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(error.text, f"{key}.{error.key}" if error.key else key) from None
