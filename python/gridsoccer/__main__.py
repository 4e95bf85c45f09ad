"""The `gridsoccer` command, which is the product's own, run on the user's Node."""

import os
import signal
import subprocess
import sys

from ._node import NodeError, launch_for


def main() -> None:
    try:
        command, environment = launch_for("dist/cli/main.js")
    except NodeError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    command += sys.argv[1:]
    if os.name == "posix":
        os.execve(command[0], command, environment)
    # Windows has no exec. Ctrl-C reaches Node too, which decides what it means.
    signal.signal(signal.SIGINT, lambda *_: None)
    # Imported only here, since a Python elsewhere may lack ctypes.
    from ._windows import end_children_with_this_process

    end_children_with_this_process()
    sys.exit(subprocess.call(command, env=environment))


if __name__ == "__main__":
    main()
