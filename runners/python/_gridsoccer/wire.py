"""The pipes to the judge, kept apart from the streams that a team can print to."""

import io
import json
import os

MARKER = "@gs "
# The judge keeps less than either of these, and says where it has cut.
LONGEST_LINE = 2000
MOST_LOGGED = 2_500_000
# A call's first notes are sent at once, so that they are seen even if the call never returns.
PROMPT_NOTES = 100


class Wire:
    def __init__(self):
        self.requests = open(os.dup(0), encoding="ascii")
        self._answers = open(os.dup(1), "w", encoding="utf-8", errors="replace", newline="\n")
        self._notes = 0
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def note(self, kind, value):
        self._answers.write(f"{MARKER}{kind} {json.dumps(value)}\n")
        self._notes += 1
        if self._notes <= PROMPT_NOTES:
            self.flush()

    def answer(self, text):
        self._answers.write(f"{MARKER}{text}\n")
        self._answers.flush()
        self._notes = 0

    def flush(self):
        self._answers.flush()


class Log(io.TextIOBase):
    """Stands in for sys.stdout and sys.stderr, so that each line is filed under the right tick."""

    encoding = "utf-8"

    def __init__(self, wire, recording):
        self.buffer = open(2, "wb", buffering=0, closefd=False)
        self.unfinished = ""
        self._wire = wire
        self._room = MOST_LOGGED
        if not recording:
            self.write = len

    def write(self, text):
        *lines, rest = (self.unfinished + text).split("\n")
        self.unfinished = rest[:LONGEST_LINE]
        for line in lines:
            kept = line[:LONGEST_LINE]
            self._wire.note("log", kept)
            self._room -= len(kept) + 1
            if self._room < 0:
                self.write = len
                self.unfinished = ""
                break
        return len(text)

    def finish_line(self):
        if self.unfinished:
            self.write("\n")

    def writable(self):
        return True

    def fileno(self):
        return 2

    def reconfigure(self, **_settings):
        """There is nothing to change: the log takes any text, and holds none back."""
