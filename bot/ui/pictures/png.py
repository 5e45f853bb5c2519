"""Making a PNG of marks, band by band.

Little changes from one move's picture to the next, so each band is painted and compressed on its
own, and kept for whichever picture has the same marks there.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.ui.pictures import palettes
from bot.ui.pictures.marks import WIDTH, Mark, painted

_BAND_HEIGHT = 24
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes([8, 3, 0, 0, 0])
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_MODULUS = 65521


class _Band(NamedTuple):
    compressed: bytes
    length: int  # before it was compressed, as is the checksum
    checksum: int


def encode(marks: Sequence[Mark], height: int, palette: bytes) -> bytes:
    tops = range(0, height, _BAND_HEIGHT)
    crossing: list[list[Mark]] = [[] for _ in tops]
    for mark in marks:
        rows = mark.rows
        for band in crossing[max(rows.start, 0) // _BAND_HEIGHT : -(-rows.stop // _BAND_HEIGHT)]:
            band.append(mark)
    bands = [
        _band(tuple(its_marks), height, range(top, min(top + _BAND_HEIGHT, height)), palette)
        for top, its_marks in zip(tops, crossing, strict=True)
    ]
    pixels = [_ZLIB_HEADER, *(band.compressed for band in bands), _LAST_BLOCK, _checksum(bands)]
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">II", WIDTH, height) + _EIGHT_BIT_PALETTE)
        + _chunk(b"PLTE", palette)
        + _chunk(b"IDAT", b"".join(pixels))
        + _chunk(b"IEND", b"")
    )


def size_of(picture: bytes) -> tuple[int, int]:
    """A PNG's width and height."""
    return struct.unpack_from(">II", picture, picture.index(b"IHDR") + len(b"IHDR"))


@lru_cache(maxsize=2048)  # about 3 MB
def _band(marks: tuple[Mark, ...], height: int, rows: range, palette: bytes) -> _Band:
    image = palettes.apply(palette, painted(marks, height, rows))
    # Each row opens with the number of its filter. A column of zeros says that there are none.
    raw = image.crop((-1, 0, WIDTH, len(rows))).tobytes()
    packer = zlib.compressobj(level=1, wbits=-zlib.MAX_WBITS)
    return _Band(
        packer.compress(raw) + packer.flush(zlib.Z_SYNC_FLUSH), len(raw), zlib.adler32(raw)
    )


def _checksum(bands: Sequence[_Band]) -> bytes:
    """The Adler-32 of them all, from that of each."""
    low, high = 1, 0
    for band in bands:
        high += (band.checksum >> 16) + band.length * (low - 1)
        low += (band.checksum & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER_MODULUS, low % _ADLER_MODULUS)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
