"""The host's end of each kind of link. None does input or output, or reads a clock."""

from cosim_hil.links.base import Link, Setup
from cosim_hil.settings import LinkSettings


def make_link(settings: LinkSettings, setup: Setup) -> Link:
    """Raises InputError, with a key below the solver's table."""
    if settings.type == "binary":
        from cosim_hil.links.binary import BinaryLink

        return BinaryLink(setup)
    if settings.type == "lines":
        from cosim_hil.links.lines import LinesLink

        return LinesLink(setup, settings)
    if settings.type == "modbus":
        from cosim_hil.links.modbus import ModbusLink

        return ModbusLink(setup, settings)
    from cosim_hil.links.command import CommandLink

    return CommandLink(setup, settings)
