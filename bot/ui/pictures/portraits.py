"""Turning an uploaded picture into a small portrait. Discord's links expire, so we keep bytes."""

import asyncio
import io

import discord
from PIL import Image, ImageOps

from bot.errors import Refusal

LARGEST_UPLOAD_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 50_000_000
SIZE = 160
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")


async def portrait_from(upload: discord.Attachment | None) -> bytes | None:
    if upload is None:
        return None
    if upload.size > LARGEST_UPLOAD_BYTES:
        raise Refusal("portrait_too_heavy")
    return await asyncio.to_thread(shrink, await upload.read())


def shrink(data: bytes) -> bytes:
    too_large = Refusal("portrait_too_large")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.draft("RGB", (SIZE * 2, SIZE * 2))
            upright = _as_rgba(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, RuntimeError):  # the last is from a damaged AVIF
        raise Refusal("portrait_unreadable") from None
    # Faces are usually near the top of a tall picture.
    square = ImageOps.fit(upright, (SIZE, SIZE), centering=(0.5, 0.2))
    square.info.clear()  # a photo's metadata can say where it was taken
    portrait = io.BytesIO()
    square.save(portrait, "WEBP", quality=85)
    return portrait.getvalue()


def _as_rgba(image: Image.Image) -> Image.Image:
    if image.mode != "I;16":
        return image.convert("RGBA")
    # Pillow would clip 16-bit grey to white, where it scales every other depth.
    levels = image.convert("I")
    grey = levels.point([level >> 8 for level in range(2**16)], "L").convert("RGBA")
    if (clear := image.info.get("transparency")) is not None:
        grey.putalpha(levels.point([0 if level == clear else 255 for level in range(2**16)], "L"))
    return grey
