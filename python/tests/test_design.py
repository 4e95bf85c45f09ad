"""The functions follow the product's schemas, and imports run one way."""

import ast
import inspect
import json
import subprocess
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import gridsoccer
from gridsoccer._node import PRODUCT, find_node
from gridsoccer._types import Limits

DESCRIBE = """
import * as exported from './dist/api/operations.js';
import { fieldsOn, wordsOf } from './dist/api/schema.js';
const describe = (fields) => Object.fromEntries(Object.entries(fields).map(([name, field]) =>
  [wordsOf(name, '_'), {
    isRequired: !field.schema.safeParse(undefined).success,
    default: field.default ?? null,
    parts: field.parts && describe(field.parts),
  }]));
const operations = Object.values(exported).filter(({ fields }) => fields);
const described = operations.map((operation) => [operation.name, describe(fieldsOn('python', operation))]);
console.log(JSON.stringify(Object.fromEntries(described)));
"""


@pytest.fixture(scope="module")
def operations():
    return json.loads(
        subprocess.check_output([find_node(), "--input-type=module", "-e", DESCRIBE], cwd=PRODUCT)
    )


@pytest.mark.parametrize(
    "function",
    [
        "play_game",
        "check",
        "compare",
        "gauntlet",
        "analyze",
        "tune",
        "exploit",
        "tournament",
        "grade",
        "league",
        "playoff",
    ],
)
def test_keywords_and_defaults_are_the_schemas(operations, function):
    fields = operations[{"play_game": "play", "gauntlet": "compare"}.get(function, function)]
    parameters = inspect.signature(getattr(gridsoccer, function)).parameters.values()
    defaults = {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}
    assert defaults.keys() == fields.keys()
    for name, field in fields.items():
        # None leaves the default to Node.
        allowed = [inspect.Parameter.empty] if field["isRequired"] else [None, field["default"]]
        assert defaults[name] in allowed, name
    assert Limits.__annotations__.keys() == fields["limits"]["parts"].keys()


def test_imports_run_one_way():
    """Imports for type checkers and those in functions count."""
    package = Path(gridsoccer.__file__).parent
    imports = {}
    for path in package.rglob("*.py"):
        parts = path.relative_to(package.parent).with_suffix("").parts
        imports[".".join(parts).removesuffix(".__init__")] = {
            resolve_name("." * node.level + (node.module or name.name), ".".join(parts[:-1]))
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.ImportFrom)
            for name in node.names
        }
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("gridsoccer._bridge") < order.index("gridsoccer._api")
