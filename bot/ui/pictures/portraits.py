"""Turning an uploaded picture into a small portrait. Discord's links expire, so we keep bytes."""

import io

from PIL import ExifTags, Image, ImageMath, ImageOps

from bot.errors import Refusal

LARGEST_UPLOAD_BYTES = 10 * 1024 * 1024
SIZE = 160
LONGEST_SIDE = 20_000
# Decoding the last two takes four copies of the picture, where the others take one.
MOST_PIXELS = {
    **dict.fromkeys(("PNG", "JPEG", "GIF"), 50_000_000),
    **dict.fromkeys(("WEBP", "AVIF"), 12_500_000),
}
_ROWS_PER_STRIP = 4  # of the reduced picture


def shrink(data: bytes) -> bytes:
    """Make the portrait. Run it through `capped_process.call`, which caps its memory."""
    try:
        with Image.open(io.BytesIO(data), formats=list(MOST_PIXELS)) as image:
            most = MOST_PIXELS.get(image.format or "", MOST_PIXELS["JPEG"])  # a phone's says MPO
            if max(image.size) > LONGEST_SIDE or image.width * image.height > most:
                raise Refusal("portrait_too_large")
            image.draft("RGB", (SIZE * 2, SIZE * 2))
            small, turn = _reduced(image), ExifTags.Base.Orientation
            small.getexif()[turn] = image.getexif().get(turn, 1)
    except Image.DecompressionBombError:
        raise Refusal("portrait_too_large") from None
    except (OSError, ValueError, SyntaxError, RuntimeError):  # the last is from a damaged AVIF
        raise Refusal("portrait_unreadable") from None
    # Faces are usually near the top of a tall picture.
    square = ImageOps.fit(ImageOps.exif_transpose(small), (SIZE, SIZE), centering=(0.5, 0.2))
    square.info.clear()
    portrait = io.BytesIO()
    square.save(portrait, "WEBP", quality=85)
    return portrait.getvalue()


def _reduced(image: Image.Image) -> Image.Image:
    """Shrink strip by strip, so that no second copy is made at full size. Metadata is dropped."""
    factor = max(1, min(image.size) // (SIZE * 2))
    small = Image.new("RGBA", (image.width // factor, image.height // factor))
    for top in range(0, small.height, _ROWS_PER_STRIP):
        bottom = min(top + _ROWS_PER_STRIP, small.height)
        strip = image.crop((0, top * factor, small.width * factor, bottom * factor))
        small.paste(_as_rgba(strip).reduce(factor), (0, top))
    return small


def _as_rgba(image: Image.Image) -> Image.Image:
    if image.mode != "I;16":
        return image.convert("RGBA")
    # Pillow would clip 16-bit grey to white, where it scales every other depth.
    levels = image.convert("I")
    levels.info.clear()
    grey = levels.point(lambda level: level / 257).convert("L").convert("RGBA")
    if (clear := image.info.get("transparency")) is not None:
        is_shown = ImageMath.lambda_eval(lambda given: (given["a"] != clear) * 255, a=levels)
        grey.putalpha(is_shown.convert("L"))
    return grey
