"""Rate limits. Discord publishes the headers and the global limit, but not the other sizes."""

import math
import time
from dataclasses import dataclass, field

from tests.support.wire.answers import answer

# Without this, discord.py takes a 429 for a ban by Cloudflare.
VIA = {"Via": "1.1 google"}


@dataclass
class Limit:
    """So many requests for each key, in a window that opens with the first of them."""

    name: str
    requests: int
    seconds: float
    _windows: dict = field(default_factory=dict)  # key -> when it ends, and the requests in it

    def take(self, key=None):
        """Count a request. Gives the seconds to wait, or 0 if it may go through."""
        now = time.monotonic()
        ends_at, used = self._windows.get(key, (0, 0))
        if now >= ends_at:
            ends_at, used = now + self.seconds, 0
        self._windows[key] = ends_at, used + 1
        return ends_at - now if used >= self.requests else 0

    def headers(self, key):
        ends_at, used = self._windows[key]
        left = _in_milliseconds(max(0, ends_at - time.monotonic()))
        return {
            "X-RateLimit-Limit": str(self.requests),
            "X-RateLimit-Remaining": str(max(0, self.requests - used)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left:.3f}",
            "X-RateLimit-Bucket": self.name,
        }


def _in_milliseconds(seconds):
    return math.ceil(seconds * 1000) / 1000


def too_many(seconds, scope, message="You are being rate limited.", **more):
    body = {
        "message": message,
        "retry_after": _in_milliseconds(seconds),
        "global": scope == "global",
    }
    headers = VIA | {"Retry-After": str(math.ceil(seconds)), "X-RateLimit-Scope": scope}
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    return answer(body | more, 429, **headers)


class Limits:
    def __init__(self, are_on):
        self.are_on = are_on
        self.overall = Limit("global", 50, 1)
        # Harsher than Discord, which counts a channel's sends, edits and deletes apart.
        self.channel = Limit("channel", 5, 5)
        self.token = Limit("token", 5, 2)
        self.old_edits = Limit("old edits", 3, 20)

    def around(self, parts, handle):
        """The answer of `handle`, or a 429 in its place, with the headers of the path's limit."""
        if not self.are_on or parts[0] == "interactions":
            return handle()
        if parts[0] != "webhooks" and (wait := self.overall.take()):
            return too_many(wait, "global")
        match parts:
            case ["channels", key, *_]:
                limit = self.channel
            case ["webhooks", _, key, *_]:
                limit = self.token
            case _:
                return handle()
        response = too_many(wait, "user") if (wait := limit.take(key)) else handle()
        response.headers.update(limit.headers(key))
        return response

    def refuse_old_edit(self, channel_id):
        if self.are_on and (wait := self.old_edits.take(channel_id)):
            words = "Maximum number of edits to messages older than 1 hour reached."
            return too_many(wait, "shared", words, code=30046)
        return None
