"""Small files that ask a decoder for as much as the limits allow, or for more."""

import io
import struct
import zlib

from PIL import Image


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def black_png(width, height, *extra):
    """In RGBA, and never whole in memory."""
    packer, row = zlib.compressobj(1), bytes(1 + 4 * width)
    rows_at_once = max(1, 2**20 // len(row))
    counts = [rows_at_once] * (height // rows_at_once) + [height % rows_at_once]
    pixels = b"".join(packer.compress(row * count) for count in counts) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        [header, *extra, chunk(b"IDAT", pixels), chunk(b"IEND", b"")]
    )


def notes(count):
    """Each unpacks to a million characters, which one emoji makes four bytes wide."""
    text = zlib.compress(("🍺" + "a" * 1_000_000).encode())
    return [chunk(b"iTXt", b"note%d\0\1\0\0\0" % number + text) for number in range(count)]


def plain(mode, size, file_format, **options):
    file = io.BytesIO()
    Image.new(mode, size).save(file, file_format, **options)
    return file.getvalue()
