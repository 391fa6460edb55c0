"""`cosim fmu`: packs a scenario as an FMI 2 FMU for co-simulation, with PythonFMU."""

import hashlib
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cosim
from cosim.drafts import drafted, require_a_files_name
from cosim.errors import CosimError, InputError, require_extra
from cosim.exports.fmu.files import TracedDocument, copy_scenario
from cosim.exports.fmu.variables import definition_of, variables_of
from cosim.master.access import PortAccess
from cosim.master.process.solvers import SolverProcesses
from cosim.master.run.preparation import prepare
from cosim.scenario.document import Document
from cosim.scenario.plan import plan_launches

FORMAT = 1
"""Of the manifest, and of the requests that `slave` sends to `server`."""
# The FMU's resources come first on the importing program's `sys.path`. This is no module's name.
_FOLDER = "scenario-files"


@dataclass(frozen=True)
class Packed:
    inputs: list[str]
    outputs: list[str]
    files: list[str]
    window: float
    warnings: list[str]


def pack(
    scenario: Path,
    output: Path,
    inputs: Sequence[str],
    outputs: Sequence[str],
    overrides: Mapping[str, Any],
    extras: Sequence[Path] = (),
    force: bool = False,
) -> Packed:
    require_extra("pythonfmu", "fmi", "`cosim fmu`")
    require_a_files_name(output)
    if output.suffix != ".fmu":
        raise InputError(f"{output}: an FMU's name ends in .fmu.")
    if output.exists() and not force:
        raise InputError(f"{output} exists. Give --force to replace it, or another name.")
    document = TracedDocument(scenario, overrides)
    for name, launch in plan_launches(document).items():
        if not launch:
            text = "an FMU starts its solvers itself. Give this one a type, a class or a command."
            raise document.error(("solvers", name, "remote"), text)
    processes, ports = _checked(document)
    variables, plan = variables_of(ports, inputs, outputs), processes.plan
    with tempfile.TemporaryDirectory(prefix="cosim-") as temporary:
        folder = Path(temporary)
        packed, files = copy_scenario(document, extras, folder / _FOLDER)
        _check_the_copy(packed)
        used = {variable["unit"] for side in variables.values() for variable in side}
        manifest = {
            "format": FORMAT,
            "tool": f"cosim {cosim.__version__}",
            "name": re.sub(r"\W|^(?=\d)", "_", output.stem, flags=re.ASCII),
            "description": f"The cosim scenario {scenario.name}",
            "scenario": packed.relative_to(folder).as_posix(),
            "programs": [f.relative_to(folder).as_posix() for f in files if os.access(f, os.X_OK)],
            "window": plan.window,
            "windows": plan.steps,
            "seed": plan.tables.run.seed,
            "units": {unit: definition_of(unit) for unit in sorted(used - {""})},
            **variables,
        }
        (folder / "manifest.json").write_text(json.dumps(manifest, indent=1), "utf-8")
        _build(folder, output)
    return Packed(
        [variable["name"] for variable in variables["inputs"]],
        [variable["name"] for variable in variables["outputs"]],
        [Path(os.path.relpath(file, packed.parent)).as_posix() for file in (packed, *files)],
        plan.window / 1e9,
        [str(event) for event in processes.events if event.level == "warning"],
    )


def _checked(document: Document) -> tuple[SolverProcesses, PortAccess]:
    with SolverProcesses(document) as processes:
        processes.open_inputs = processes.is_checking = True
        processes.start()
        scheme, _ = prepare(processes, resuming=False, records=False)
        ports = PortAccess(scheme)
        processes.shut_down()
    if processes.plan.tables.run.seed >= 2**31:
        raise document.error(("run", "seed"), "an FMU's integers end at 2^31 - 1. Use a smaller.")
    return processes, ports


def _check_the_copy(scenario: Path) -> None:
    """A missing file is better found now than on the importing machine. This runs in a copy of the
    copy, so that what a solver builds or leaves in its folder is not packed.
    """
    root = next(parent for parent in scenario.parents if parent.name == _FOLDER)
    with tempfile.TemporaryDirectory(prefix="cosim-") as temporary:
        trial = shutil.copytree(root, Path(temporary, _FOLDER))
        try:
            _checked(Document(trial / scenario.relative_to(root), {}))
        except CosimError as error:
            raise InputError(
                "the scenario does not start from the files that would be packed. Add those that "
                f"its solvers open themselves, with --include. It failed so: {error}"
            ) from None


def _build(folder: Path, output: Path) -> None:
    from pythonfmu import FmuBuilder

    source = Path(__file__).with_name("slave.py").read_bytes()
    # All FMUs in one program share its Python, so each version of the slave needs its own name.
    script = folder / f"cosim_slave_{hashlib.sha256(source).hexdigest()[:12]}.py"
    script.write_bytes(source)
    search_path = sys.path.copy()
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        with drafted(output) as draft:
            parts = [folder / "manifest.json", folder / _FOLDER]
            FmuBuilder.build_FMU(script, draft, parts, canHandleVariableCommunicationStepSize=False)
    except OSError as error:
        raise InputError(f"{output} cannot be written: {error.strerror}.") from None
    finally:
        sys.path[:] = search_path
