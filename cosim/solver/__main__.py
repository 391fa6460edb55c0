"""The process that the master launches for a solver in Python."""

import sys

from cosim.errors import InputError, RunError
from cosim.solver.finding import load_solver_class
from cosim.solver.serving import print_own_traceback, serve

if __name__ == "__main__":
    try:
        serve(load_solver_class(sys.argv[1]))
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except RunError:
        sys.exit(1)  # the master has the text, or is gone
    except Exception as error:
        print_own_traceback(error)
        sys.exit(1)
