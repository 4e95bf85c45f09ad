"""Makes the usual sources of chance follow the team's seed."""

import random
import sys
from importlib.machinery import PathFinder

_entropy = random.Random(0)
# What the libraries that were imported in advance would have drawn in each game, in 32-bit words.
_drawn = {"random": 0, "entropy": 0, "numpy": False}
_game = {"seed": 0}
WORDS_IN_STATE = 624
WORDS_IN_NUMPY_SEED = 4


def tame_randomness():
    """Generators made without a seed, numpy's included, draw one from a stream that the game seeds."""
    seed_generator = random.Random.seed

    def seed(self, a=None, version=2):
        seed_generator(self, _entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed
    random.seed = seed.__get__(random.seed.__self__)
    random.SystemRandom.getrandbits = lambda self, bits: _entropy.getrandbits(bits)
    random.SystemRandom.randbytes = lambda self, n: _entropy.getrandbits(8 * n).to_bytes(n, "little")
    random.SystemRandom.random = lambda self: _entropy.random()


class LateImports:
    """On `sys.meta_path`, it seeds these libraries as if they had been imported before the game."""

    def __init__(self, *names):
        self._names = names

    def find_spec(self, name, path, _target=None):
        spec = PathFinder.find_spec(name, path) if name in self._names else None
        if spec and spec.origin:
            run = spec.loader.exec_module
            spec.loader.exec_module = lambda module: self._run_and_seed(run, module)
        return spec

    def _run_and_seed(self, run, module):
        entropy = _entropy.getstate()
        run(module)
        if module.__name__ == "numpy.random":
            _entropy.setstate(entropy)
            module.seed(_game["seed"])
        elif hasattr(module, "default_generator"):
            module.default_generator.manual_seed(_game["seed"])


def preload_numpy():
    """Saves each game the time of the import. If it fails, the team's own import says why."""
    try:
        __import__("numpy.random")
    except Exception:
        pass


def count_draws(importing):
    """Notes what some imports draw, so that a game's numbers are the same as if it had made them itself."""
    generators = {"random": random, "entropy": _entropy}
    had_numpy = "numpy.random" in sys.modules
    for generator in generators.values():
        generator.seed(0)
    importing()
    for name, generator in generators.items():
        # A state ends in the number of words that have been taken from it.
        _drawn[name] = generator.getstate()[1][-1] % WORDS_IN_STATE
    _drawn["numpy"] = not had_numpy and "numpy.random" in sys.modules


def seed_all(seed):
    _game["seed"] = seed
    random.seed(seed)
    _entropy.seed(f"entropy {seed}")
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(None if _drawn["numpy"] else seed)
    if "torch" in sys.modules:
        sys.modules["torch"].default_generator.manual_seed(seed)
    for _ in range(_drawn["random"]):
        random.getrandbits(32)
    for _ in range(_drawn["entropy"] - WORDS_IN_NUMPY_SEED * _drawn["numpy"]):
        _entropy.getrandbits(32)
