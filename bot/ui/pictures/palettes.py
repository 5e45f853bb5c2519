"""Flat colours look the same in a palette, which makes a PNG quicker to encode, and smaller."""

from collections.abc import Hashable
from functools import lru_cache

from PIL import Image


class Palette:
    """Choosing its colours is most of the work, so that is done for its first picture only."""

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
    """Pictures that are made of the same things share one."""
    return Palette()
