"""The entry point of the `jigsvg` command that the Python package installs."""

import signal
import sys

from . import _native


def main() -> int:
    # Let Ctrl-C end the process at once. Python's own handler would not run until the native call returns.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
