import json
import runpy
import tomllib

import jsonschema
import pytest

from support import EXAMPLES, ROOT

SCHEMA = json.loads((ROOT / "schemas/scenario.json").read_text())


def test_the_published_schema_has_the_keys_of_today():
    """If not, run `python schemas/generate.py`."""
    generated = runpy.run_path(str(ROOT / "schemas/generate.py"))["scenario_schema"]()

    def keys(schema):
        return {name: list(table.get("properties", ())) for name, table in schema["$defs"].items()}

    assert keys(SCHEMA) == keys(generated)


@pytest.mark.parametrize(
    "path", sorted(EXAMPLES.glob("*/scenario.toml")), ids=lambda p: p.parent.name
)
def test_it_accepts_each_example(path):
    jsonschema.validate(tomllib.loads(path.read_text()), SCHEMA)


def test_it_refuses_a_misspelt_setting_of_a_built_in_solver():
    tables = tomllib.loads((EXAMPLES / "grab-dig/scenario.toml").read_text())
    tables["solvers"]["bulk"]["treads"] = 2
    with pytest.raises(jsonschema.ValidationError, match="treads"):
        jsonschema.validate(tables, SCHEMA)
