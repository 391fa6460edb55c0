"""Write scenario.json from the settings' own definitions: `python schemas/generate.py`."""

import json
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from pydantic.json_schema import models_json_schema

from cosim.scenario.tables import ScenarioTables, SolverTable, own_keys
from cosim.solver.finding import load_solver_class

PATH = Path(__file__).with_name("scenario.json")


def as_written(schema: Any) -> Any:
    """A schema of SI values as a scenario holds them: numbers may have units, files are paths."""
    if isinstance(schema, list):
        return [as_written(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("x-file"):
        return {"type": "string", "description": "A path, relative to the file that holds it."}
    if schema.get("x-quantity"):
        return {"type": ["number", "string"]}
    written = {
        key: as_written(value)
        for key, value in schema.items()
        if not (key == "title" and isinstance(value, str))
    }
    return written | {"type": ["number", "string"]} if schema.get("type") == "number" else written


def scenario_schema() -> dict[str, Any]:
    entries = distribution("bulk-cosim").entry_points.select(group="cosim.solvers")
    settings = {entry.name: load_solver_class(entry.value).Settings for entry in entries}
    models = [ScenarioTables, *settings.values()]
    references, schema = models_json_schema([(model, "validation") for model in models])
    definitions = as_written(schema["$defs"])
    cases = []
    for name, model in sorted(settings.items()):
        reference = references[model, "validation"]
        table = definitions[reference["$ref"].rpartition("/")[2]]
        table["properties"] |= dict.fromkeys(own_keys(SolverTable), True)
        # With a model file, the inline keys are only a part of the settings.
        whole = {"properties": {"type": {"const": name}}, "required": ["type"]}
        cases.append({"if": whole | {"not": {"required": ["model"]}}, "then": reference})
    definitions["SolverTable"]["allOf"] = cases
    # Unquoted dotted keys nest.
    definitions["ScenarioTables"]["properties"]["connections"]["additionalProperties"] = {
        "type": ["string", "object"]
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **definitions.pop("ScenarioTables"),
        "$defs": definitions,
    }


if __name__ == "__main__":
    PATH.write_text(json.dumps(scenario_schema(), indent=1) + "\n")
