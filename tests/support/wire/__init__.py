"""A stand-in for Discord's HTTP API and gateway, on loopback, and the real process on it.

Its answers have Discord's shapes, less some fields that the bot never reads.
"""

from tests.support.wire.answers import answer, refusal
from tests.support.wire.host import Host, synced, until
from tests.support.wire.stand_in import StandIn
from tests.support.wire.world import APPLICATION, TOKEN

__all__ = ["APPLICATION", "TOKEN", "Host", "StandIn", "answer", "refusal", "synced", "until"]
