"""All that a team may use and still share a process. Each thing here is immutable, or is made for each game.

Before adding a name, make sure that it keeps no state, changes no argument's attributes, and leads by
public attributes to nothing that does. guards.py has replacements for those that would.
"""

# ruff: noqa: SIM905

from __future__ import annotations

import builtins
import sys

EXPORTS = "*"
FOR_SCRIPTS = "analyze compare play_game read_replay tune"
"""A file that is also a script may import these from gridsoccer, but no game may call them."""
LIBRARIES = {
    "__future__": "annotations division print_function",
    "abc": "ABC abstractmethod",
    "array": "array",
    "bisect": EXPORTS,
    "collections": "ChainMap Counter OrderedDict defaultdict deque namedtuple",
    "collections.abc": EXPORTS,
    "copy": "copy deepcopy",
    "dataclasses": "InitVar KW_ONLY asdict astuple dataclass field replace",
    "enum": "Enum Flag IntEnum IntFlag StrEnum auto unique",
    "functools": "cache cached_property cmp_to_key lru_cache partial reduce total_ordering wraps",
    "gridsoccer": f"""Action COMPASS Color Direction Draw Field Occupant Param STEPS Sighting Team Terrain
        View {FOR_SCRIPTS}""",
    "gridsoccer.kit": EXPORTS,
    "heapq": EXPORTS,
    "itertools": EXPORTS,
    "json": "dumps load loads",
    "math": EXPORTS,
    "operator": "add attrgetter eq floordiv ge gt itemgetter le lt mod mul ne neg sub truediv",
    "os": "sep",
    "os.path": "abspath basename dirname exists isfile join realpath",
    "pathlib": "Path",
    "queue": "Empty LifoQueue PriorityQueue Queue",
    "random": EXPORTS,
    "statistics": "fmean mean median mode pstdev pvariance stdev variance",
    "sys": "exit float_info maxsize version_info",
    "sys.stderr": "flush write",
    "sys.stdout": "flush write",
    "time": "monotonic perf_counter sleep time",
    "typing": """Any Callable ClassVar DefaultDict Deque Dict Final FrozenSet Generator Generic Iterable
        Iterator List Literal Mapping NamedTuple NoReturn Optional Protocol Self Sequence Set TYPE_CHECKING
        Tuple Type TypeAlias TypeVar TypedDict Union cast""",
    # Not `empty`, whose memory holds what other games left there.
    "numpy": """abs absolute add all allclose amax amin any append arange arccos arcsin arctan arctan2 argmax
        argmin argpartition argsort argwhere around array array_equal asarray average bincount bool_ ceil clip
        column_stack concatenate convolve copy cos count_nonzero cross cumprod cumsum deg2rad degrees delete
        diag diff digitize divide dot e einsum errstate exp expand_dims eye flatnonzero flip fliplr flipud
        float16 float32 float64 floating floor frombuffer fromiter full full_like hstack hypot identity
        indices inf insert int16 int32 int64 int8 integer interp isclose isfinite isin isinf isnan linspace
        load loadtxt log log10 log1p log2 logical_and logical_not logical_or matmul max maximum mean median
        meshgrid mgrid min minimum mod multiply nan nan_to_num ndarray ndenumerate ndindex newaxis nonzero
        ogrid ones ones_like outer pad percentile pi power prod rad2deg radians ravel repeat reshape rint roll
        rot90 round searchsorted sign sin sort split sqrt square squeeze stack std subtract sum take tan tanh
        tile transpose uint16 uint32 uint64 uint8 unique unravel_index var vstack where zeros zeros_like""",
    "numpy.linalg": "det inv lstsq norm solve",
    "numpy.random": """Generator PCG64 RandomState beta binomial choice default_rng dirichlet exponential
        multinomial normal permutation poisson rand randint randn random random_sample seed shuffle
        standard_normal uniform""",
    "numpy.typing": "ArrayLike NDArray",
}

BUILTINS = frozenset(
    """Ellipsis NotImplemented abs all any ascii bin bool bytearray bytes callable chr classmethod complex
    dict divmod enumerate filter float format frozenset getattr hasattr hash hex int isinstance issubclass
    iter len list map max min next object oct open ord pow print property range repr reversed round set
    setattr slice sorted staticmethod str sum super tuple type zip""".split()
) | {
    name
    for name, value in vars(builtins).items()
    # How much memory and stack are left depends on the process.
    if isinstance(value, type)
    and issubclass(value, BaseException)
    and value not in (MemoryError, RecursionError)
}

COMPARISONS = frozenset(f"__{name}__" for name in "eq ne lt le gt ge ror".split())
"""A read-only mapping hands these the dictionary behind it, and a cache hands them its other keys."""
SPECIAL_NAMES = COMPARISONS | {
    f"__{name}__"
    for name in """abs add all and author bool call class contains copy delitem doc file float
    floordiv format getitem hash iadd imul index init int isub iter len mod mul name neg next or post_init pow
    radd repr reversed rmul rsub setitem slots str sub truediv version""".split()
}
HARMLESS_PRIVATE = frozenset("__doc__ __name__ _asdict _fields _make _name_ _replace _value_".split())
"""These may be read on any object, and other names that begin with an underscore only on the team's own."""
UNSAFE_ATTRIBUTES = frozenset(
    """_field_defaults cffi ctypes format format_map obj parser register zip ClassVar
    InitVar KW_ONLY""".split()
)
"""Of the attributes of all the above, those that lead to something shared.

`format` reads any attribute that its text names. `dataclass` knows the last three only by the real module.
"""


def is_safe_attribute(name: str) -> bool:
    if len(name) > 2 and name[0] == name[-1] == "_":
        return name in SPECIAL_NAMES or name in HARMLESS_PRIVATE
    # Generators and Cython's functions show their globals under these prefixes.
    return name not in UNSAFE_ATTRIBUTES and not name.startswith(("gi_", "func_"))


def is_private(name: str) -> bool:
    return name.startswith("_") and name not in HARMLESS_PRIVATE


def exports_of(library: str) -> list[str]:
    """What `import *` takes from it."""
    module = sys.modules.get(library) or __import__(library, fromlist=["*"])
    return list(getattr(module, "__all__", None) or (name for name in vars(module) if name[0] != "_"))


def is_listed(library: str, name: str) -> bool:
    names = LIBRARIES[library]
    listed = exports_of(library) if names == EXPORTS else names.split()
    return f"{library}.{name}" in LIBRARIES or (name in listed and name not in ("drill", "Drill"))
