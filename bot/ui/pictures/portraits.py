"""Turning an uploaded picture into a small portrait. Discord's links expire, so we keep bytes."""

import asyncio
import io

import discord
from PIL import Image, ImageOps

from bot.errors import Refusal

LARGEST_UPLOAD_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 50_000_000
SIZE = 160


async def portrait_from(upload: discord.Attachment | None) -> bytes | None:
    if upload is None:
        return None
    if upload.size > LARGEST_UPLOAD_BYTES:
        raise Refusal("portrait_too_heavy")
    return await asyncio.to_thread(shrink, await upload.read())


def shrink(data: bytes) -> bytes:
    too_large = Refusal("portrait_too_large")
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.draft("RGB", (SIZE * 2, SIZE * 2))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("portrait_unreadable") from None
    # Faces are usually near the top of a tall picture.
    square = ImageOps.fit(upright, (SIZE, SIZE), centering=(0.5, 0.2))
    square.info.clear()  # a photo's metadata can say where it was taken
    portrait = io.BytesIO()
    square.save(portrait, "WEBP", quality=85)
    return portrait.getvalue()
