"""The pipes to the judge, kept apart from the streams that a team can print to."""

import io
import json
import os

MARKER = b"@gs "
READ_SIZE = 256
# The judge keeps less than either of these, and says where it has cut.
LONGEST_LINE = 2000
MOST_LOGGED = 2_500_000
# A call's first notes are sent at once, so that they are seen even if the call never returns.
PROMPT_NOTES = 100


def line_of(message):
    return MARKER + message.encode() + b"\n"


OK = line_of("ok")


class Wire:
    def __init__(self):
        self._requests = os.dup(0)
        self._answers = os.dup(1)
        self._notes = open(self._answers, "wb")
        self._noted = 0
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def request(self):
        """The words of the next one. The judge sends one line, and then waits."""
        line = os.read(self._requests, READ_SIZE)
        while line[-1:] != b"\n" and (more := os.read(self._requests, READ_SIZE)):
            line += more
        return line.decode().split()

    def long_requests(self):
        """A reader for requests of any length."""
        return open(self._requests, "rb", closefd=False)

    def note(self, kind, value):
        self._notes.write(line_of(f"{kind} {json.dumps(value)}"))
        self._noted += 1
        if self._noted <= PROMPT_NOTES:
            self._notes.flush()

    def send_notes(self):
        self._notes.flush()
        self._noted = 0

    def interrupt_with(self, message):
        """For a signal's handler, which may have interrupted a note."""
        try:
            self._notes.flush()
        except RuntimeError:
            pass
        os.write(self._answers, line_of(message))

    def answer(self, line):
        if self._noted:
            self.send_notes()
        os.write(self._answers, line)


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
