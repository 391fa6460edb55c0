"""The reference of the commands, from their parsers."""

import argparse
import inspect
from collections.abc import Callable, Iterator
from importlib.metadata import distribution
from typing import Any
from unittest import mock

import typer

from cosim.cli.commands import app
from references.key_tables import KeyTables
from references.markup import Pages, anchor, paragraphs, prose, table

DEVICES = distribution("bulk-cosim").entry_points.select(group="cosim.devices")
FITS = distribution("bulk-cosim").entry_points.select(group="cosim.fits")
_HEADER = ["Argument", "Default", "Meaning"]
_ENVIRONMENT = """\
## The environment

| Variable | Names |
|---|---|
| `COSIM_CACHE` | The folder for [settled beds](../bulk.md#beds) |
| `COSIM_AVX512` | With `0`, the DEM runs as on a processor without AVX-512 |
| `COSIM_THREADS` | The most threads that a solver takes by default. Default: all usable cores |
| `NUMBA_CACHE_DIR` | The folder for compiled kernels. Default: the user's cache folder |
| `COSIM_LIGGGHTS` | Your own build of [LIGGGHTS's library](../liggghts.md) |
| `COSIM_GPU_DEVICE` | The device of [the GPU engine](../gpu.md), such as `cuda:1` |
| `COSIM_BROWSER` | The browser that draws [pictures and films](../exports.md#pictures-and-films) |
| `COSIM_PYTHON` | The Python in which [an exported FMU](../fmu-export.md) runs cosim |
| `COSIM_PATHS` | The caller's module folders, which a `Simulation` tells its solvers |
| `COSIM_ENDPOINT`, `COSIM_NAME`, `COSIM_KEYS` | How a solver [finds the master](../remote.md) |
| `COSIM_LAUNCHED_AT` | The address of the master that has launched this solver |
| `COSIM_OPCUA_PASSWORD` | The password of [an OPC UA user](../buses.md#opc-ua) |
| `COSIM_CONSOLE`, `COSIM_CONSOLE_KEY` | [A console](../console.md#your-own-console)'s link |"""


class _Caught(Exception):
    pass


def parser_of(main: Callable[..., None], *arguments: Any) -> argparse.ArgumentParser:
    """The parser that `main` makes. It is stopped as it starts to parse."""

    def catch(parser: argparse.ArgumentParser, *_: Any) -> None:
        raise _Caught(parser)

    with mock.patch.object(argparse.ArgumentParser, "parse_args", catch):
        try:
            main(*arguments)
        except _Caught as caught:
            return caught.args[0]
    raise TypeError(f"{main} parses no arguments.")


def other_parsers() -> dict[str, argparse.ArgumentParser]:
    """Those of the adapters' commands, by the words that start them."""
    parsers = [parser_of(DEVICES[name].load().main, name, []) for name in sorted(DEVICES.names)]
    parsers += [parser_of(FITS[name].load(), []) for name in sorted(FITS.names)]
    return {parser.prog: parser for parser in parsers}


def command_pages() -> Pages:
    commands = {f"cosim {name}": c for name, c in typer.main.get_command(app).commands.items()}
    overview = [
        [f"[`{name}`](#{anchor(name)})", paragraphs(inspect.cleandoc(command.help))[0]]
        for name, command in commands.items()
    ]
    page = [
        "# Reference: commands",
        "`cosim COMMAND --help` says the same, and `cosim --version` gives the version. The exit "
        "status is 0 when done, 1 if a run or a test failed, 2 for bad input and 130 after Ctrl-C. "
        "An option marked `...` may be given several times.",
        table(["Command", "Does"], overview),
    ]
    for name, command in commands.items():
        page += [f"## `{name}`", *paragraphs(inspect.cleandoc(command.help))]
        page.append(table(_HEADER, [_row(p) for p in command.params if not p.hidden]))
    for name, parser in other_parsers().items():
        page += [f"## `{name}`", *map(prose, filter(None, [parser.description, parser.epilog]))]
        page.append(table(_HEADER, _rows(parser)))
        if (device := name.removeprefix("cosim device ")) in DEVICES.names:
            schema = DEVICES[device].load().Settings.model_json_schema()
            page += KeyTables(schema.get("$defs", {}), "..", {}).sections("", schema)
    return {"commands.md": [*page, _ENVIRONMENT]}


def _row(parameter: Any) -> list[str]:
    value = parameter.metavar or parameter.name.upper()
    if not parameter.opts[0].startswith("-"):
        usage = value if parameter.required else f"[{value}]"
    else:
        usage = ", ".join(sorted(parameter.opts, key=len)) + f" {value}" * (not parameter.is_flag)
        usage += " ..." * parameter.multiple
    default = f"`{parameter.default}`" if parameter.default else ""
    return [
        f"`{usage}`",
        "required" if parameter.required else default,
        prose(parameter.help or ""),
    ]


def _rows(parser: argparse.ArgumentParser) -> Iterator[list[str]]:
    for action in parser._actions:
        if action.dest == "help" or action.help == argparse.SUPPRESS:
            continue
        value = action.metavar or "|".join(action.choices or ()) or action.dest.upper()
        usage = f"{', '.join(action.option_strings)} {value if action.nargs != 0 else ''}".strip()
        usage += " ..." * isinstance(action.default, list)
        default = f"`{action.default}`" if action.default else ""
        about = (action.help or "").removesuffix("default: %(default)s").rstrip("; ") % vars(action)
        about = about and f"{about[0].upper()}{about[1:].rstrip('.')}."
        yield [f"`{usage}`", "required" if action.required else default, prose(about)]
