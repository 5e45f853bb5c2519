"""The pictures' colours, and the palettes that make a PNG of them smaller and quicker to encode."""

from collections.abc import Callable, Hashable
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

_MOST_KEPT = 1024
_chosen: dict[Hashable, bytes] = {}


def palette_for(materials: Hashable, picture: Callable[[], Image.Image]) -> bytes:
    """The 256 colours of all pictures made of these things. Choosing is slow: the first decides."""
    if not (palette := _chosen.get(materials)):
        if len(_chosen) >= _MOST_KEPT:
            _chosen.clear()
        colours = picture().quantize(method=Image.Quantize.FASTOCTREE).getpalette() or []
        palette = _chosen[materials] = bytes(colours)
    return palette


def apply(palette: bytes, picture: Image.Image) -> Image.Image:
    """Turn each pixel into the number of its nearest colour."""
    return picture.quantize(palette=_index(palette), dither=Image.Dither.NONE)


@lru_cache(maxsize=32)  # Pillow gives each a table of half a megabyte
def _index(palette: bytes) -> Image.Image:
    # Pillow looks a pixel up by its top six bits, which must lead to its own colour.
    index = Image.new("P", (1, 1))
    index.putpalette([value & 0b11111100 for value in palette])
    return index
