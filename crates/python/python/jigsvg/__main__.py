"""The `jigsvg` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would wait until the work is over.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
