"""The process behind `port = "virtual:NAME"`. It ends when its standard input does."""

import os
import sys
import threading

from cosim_hil.devices.base import find_device
from cosim_hil.devices.emulator import Options
from cosim_hil.devices.serving import serve


def _leave_with_the_solver() -> None:
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    name, options = sys.argv[1:]
    threading.Thread(target=_leave_with_the_solver, daemon=True).start()
    serve(find_device(name), Options.model_validate_json(options), None)
