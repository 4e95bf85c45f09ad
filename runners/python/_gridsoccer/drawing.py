"""The `draw` of a team whose game is being recorded."""

from gridsoccer import Draw


def _square(at):
    x, y = (at.x, at.y) if hasattr(at, "x") else at
    return {"x": float(x), "y": float(y)}


class RecordedDraw(Draw):
    active = True

    def __init__(self, wire):
        self._wire = wire

    def square(self, at, color=None):
        self._send("square", color, lambda: {"at": _square(at)})

    def line(self, start, end, color=None):
        self._send("line", color, lambda: {"from": _square(start), "to": _square(end)})

    def label(self, at, text, color=None):
        self._send("label", color, lambda: {"at": _square(at), "text": str(text)[:100]})

    def heat(self, weights, color=None):
        def cells():
            return {"cells": [float(number) for (x, y), weight in weights.items() for number in (x, y, weight)]}

        self._send("heat", color, cells)

    def _send(self, kind, color, details):
        """A mark that makes no sense is left out, so that a game goes the same way when it is not recorded."""
        try:
            self._wire.note("draw", {"kind": kind, "color": color, **details()})
        except Exception:
            pass
