"""`league` and `submit`."""

from __future__ import annotations

import os
import threading
from dataclasses import dataclass

from ._bridge import Bridge
from ._calls import call
from ._types import Limits, Rules, StrPath


@dataclass(frozen=True)
class Submission:
    """The fields of `gridsoccer submit --json`."""

    accepted: bool
    message: str


class League:
    """A league that is being served. It stops at `close`, at the end of a `with`, or when Python ends."""

    def __init__(self, bridge: Bridge, url: str) -> None:
        self.url = url
        self._bridge = bridge
        self._error: Exception | None = None
        self._reader = threading.Thread(target=self._print_notices, daemon=True)
        self._reader.start()

    def __enter__(self) -> League:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def wait(self) -> None:
        """Blocks for as long as it is served, and raises if it has failed."""
        self._reader.join()
        if self._error:
            raise self._error

    def close(self) -> None:
        if self._reader.is_alive():
            self._bridge._send_line("stop")
            self._reader.join()
        self._bridge.close()

    def _print_notices(self) -> None:
        try:
            self._bridge.receive()
        except Exception as error:
            self._error = error


def league(
    folder: StrPath,
    *,
    roster: StrPath | None = None,
    port: int | None = None,
    host: str | None = None,
    url: str | None = None,
    rules: Rules | None = None,
    kicker_follows: bool | None = None,
    seed: int | None = None,
    points: int | None = None,
    limits: Limits | None = None,
    jobs: int | None = None,
    queue: str | None = None,
) -> League:
    """Starts `gridsoccer league` in the background, and returns once it listens."""
    options = dict(locals())
    request = {"call": "league", "teams": [os.fspath(options.pop("folder"))], "options": options}
    bridge = Bridge()
    try:
        return League(bridge, bridge.call(request)["url"])
    except BaseException:
        bridge.close()
        raise


def submit(team: StrPath, *, to: str) -> Submission:
    """Uploads a team's file, folder or archive to the league of your link, and waits for its check."""
    return call(Submission, "submit", {"team": team, "to": to}, "team")
