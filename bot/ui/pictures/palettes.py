"""The pictures' colours, and the palettes that make a PNG of them smaller and quicker to encode."""

from collections.abc import Hashable
from functools import lru_cache

from PIL import Image

WOOD = "#33231a"
SHADOW = "#1d130d"
BRASS = "#d9ab4e"
CREAM = "#f6ecd6"
FADED = "#b39f84"
INK = "#241a14"
RED = "#c8372d"
GREEN = "#2f7d5b"


class Palette:
    """Reduces pictures to 256 colours. Choosing them is slow, so the first picture decides."""

    def __init__(self) -> None:
        self._chosen: tuple[bytes, Image.Image] | None = None

    def apply(self, picture: Image.Image) -> Image.Image:
        if self._chosen is None:
            colours = picture.quantize(method=Image.Quantize.FASTOCTREE).getpalette() or []
            # Pillow looks a pixel up by its top six bits, which must lead to its own colour.
            index = Image.new("P", (1, 1))
            index.putpalette([value & 0b11111100 for value in colours])
            self._chosen = bytes(colours), index
        true_colours, index = self._chosen
        reduced = picture.quantize(palette=index, dither=Image.Dither.NONE)
        reduced.putpalette(true_colours)
        return reduced


@lru_cache(maxsize=512)
def palette_for(_materials: frozenset[Hashable]) -> Palette:
    """The palette shared by all pictures that are made of these things."""
    return Palette()
