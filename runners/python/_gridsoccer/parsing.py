"""Parses a team's file without running it."""

import ast


def parse_file(path: str) -> ast.Module:
    # As bytes, so that Python honours a byte-order mark or a coding line.
    with open(path, "rb") as file:
        return ast.parse(file.read())
