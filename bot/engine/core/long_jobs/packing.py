"""Storing a preview's request, in little memory even if it is a vast import."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

from bot.facts import from_json, json_pieces

_PIECES_AT_ONCE = 50_000  # of JSON: a few thousand rows of a roster


def pack_request(request: Sequence[Any]) -> tuple[str, bool]:
    """A request as JSON, and whether it is zipped.

    A long one is zipped into a single string, since storing a text takes four times its size.
    """
    pieces = json_pieces(request)
    parts = iter(lambda: "".join(islice(pieces, _PIECES_AT_ONCE)), "")
    first, second = next(parts), next(parts, "")
    if not second:
        return first, False
    zipper = zlib.compressobj(1)
    zipped = [zipper.compress(part.encode()) for part in chain([first, second], parts)]
    return json.dumps(b64encode(b"".join([*zipped, zipper.flush()])).decode()), True


def unpack_request(packed: str) -> list[Any]:
    request = from_json(packed)
    if isinstance(request, str):
        request = from_json(zlib.decompress(b64decode(request)).decode())
    return request or []
