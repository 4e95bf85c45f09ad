"""Makes the usual sources of chance follow the team's seed."""

import random
import sys

_entropy = random.Random(0)


def tame_randomness():
    """Generators made without a seed, numpy's included, draw one from a stream that the game seeds."""
    seed_generator = random.Random.seed

    def seed(self, a=None, version=2):
        seed_generator(self, _entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed
    random.seed = seed.__get__(random.seed.__self__)
    random.SystemRandom.getrandbits = lambda self, bits: _entropy.getrandbits(bits)
    random.SystemRandom.random = lambda self: _entropy.random()


def preload_numpy():
    """Saves each game the time of the import. If it fails, the team's own import says why."""
    try:
        __import__("numpy.random")
    except Exception:
        pass


def seed_all(seed):
    random.seed(seed)
    _entropy.seed(f"entropy {seed}")
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed)
