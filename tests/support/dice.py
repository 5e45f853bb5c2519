import random
from collections import deque
from types import SimpleNamespace
from unittest.mock import patch

from bot.dice import stream

BLACK, RED, WHITE = "b", "r", "w"


class Dice:
    """Gives the faces that a test has loaded, then seeded ones."""

    def __init__(self, *faces, seed=0):
        self.loaded = deque(faces)
        self._random = random.Random(seed)

    def load(self, *faces):
        self.loaded.extend(faces)

    def __call__(self, sides):
        face = self.loaded.popleft() if self.loaded else self._random.randint(1, sides)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face


def seeded_secrets(seed):
    """Matches' secret seeds decide the real dice, and the house's play in friendly games."""
    chance = random.Random(f"secrets {seed}")
    secrets = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    return patch.object(stream, "secrets", secrets)


def totals(*sums):
    """Pairs of d6 faces with these totals."""
    return [face for total in sums for face in (total // 2, total - total // 2)]


def stones(colours):
    """Faces that draw these stones, such as "rrbbbbw", from a bag laid out black, red, white."""
    bag = [BLACK] * 9 + [RED] * 9 + [WHITE]
    faces = []
    for colour in colours:
        faces.append(bag.index(colour) + 1)
        bag.remove(colour)
    return faces


def reds(count):
    return stones(RED * count + BLACK * (7 - count))


def toss(*swords):
    return [face for count in swords for face in [2] * count + [1] * (7 - count)]
