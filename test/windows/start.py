"""Runs a command line in Windows, with Windows' own pipes, which Wine does not give to its first process."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

PATIENCE_SECONDS = 300

exchange = Path(sys.argv[1])
request = json.loads(exchange.read_bytes())
os.chdir(request["folder"])
with ExitStack() as held:
    for path in request.get("holding", []):
        held.enter_context(open(path, "rb"))
    is_killed = request.get("killedOnceItPrints", False)
    # Killing a shell would leave the command alone.
    child = subprocess.Popen(
        request["line"],
        shell=not is_killed,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
    )
    first = b""
    if is_killed and child.stdout:
        first = child.stdout.readline()
        child.kill()
    # The pipes stay open for as long as any process that the command started.
    stdout, stderr = child.communicate(timeout=PATIENCE_SECONDS)
answer = {"status": child.returncode, "stdout": (first + stdout).decode(), "stderr": stderr.decode()}
exchange.write_text(json.dumps(answer))
