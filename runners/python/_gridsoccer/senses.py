"""From the words of an `act` request to a `View`."""

import copyreg
from types import MappingProxyType

from gridsoccer import COMPASS, Sighting, View

FARTHEST = 80


def _read_only(mapping):
    return MappingProxyType(mapping)


# So that copy.deepcopy works on a view.
copyreg.pickle(MappingProxyType, lambda mapping: (_read_only, (dict(mapping),)))


class _Surroundings(dict):
    """From eight letters to a mapping by direction. Few patterns occur, so each is made once."""

    def __init__(self, **legend):
        self._legend = legend

    def __missing__(self, letters):
        self[letters] = MappingProxyType({way: self._legend[letter] for way, letter in zip(COMPASS, letters)})
        return self[letters]


_AROUND = _Surroundings(e="empty", b="ball", t="teammate", o="opponent", x="blocked")
_TERRAIN = _Surroundings(f="field", g="goal", s="sideline", x="out")
# Looking these up costs a fraction of making them.
_NUMBERS = {str(number): number for number in range(FARTHEST)}
# The same objects as in a batch, where `is` could otherwise tell the two apart.
_DIRECTIONS = {way: way for way in COMPASS}
_SIGHTINGS = {way: {word: Sighting(way, far) for word, far in _NUMBERS.items()} for way in COMPASS}


def view_of(words):
    _, player, tick, x, y, around, terrain, ball, distance, a, to_a, b, to_b, c, to_c, d, to_d = words
    distance = _NUMBERS.get(distance)
    opponents = distance and (_SIGHTINGS[a][to_a], _SIGHTINGS[b][to_b], _SIGHTINGS[c][to_c], _SIGHTINGS[d][to_d])
    return tuple.__new__(View, (
        _NUMBERS[player], int(tick), _NUMBERS[x], _NUMBERS[y],
        _AROUND[around], _TERRAIN[terrain], _DIRECTIONS[ball], distance, opponents,
    ))
