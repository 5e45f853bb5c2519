"""A new kind of parent is a line in `KINDS`. Nothing shared changes."""

import pytest

from bot.engine.core.subjects import Kind
from bot.engine.kinds import KINDS
from bot.engine.matches import create, lobby, offers, rematch
from bot.engine.matches.create import MatchRequest
from bot.engine.matches.parent import Parent
from bot.engine.matches.saving import saved
from bot.engine.people.members import guest_for
from bot.errors import Refusal
from bot.store.records.matches import MATCHES
from bot.store.records.subjects import Subject
from tests.support.inn import BRYNJA, SERVER, THRAIN
from tests.support.refusals import refused


class Feud(Parent):
    def __init__(self):
        self.heard, self.objection = [], None

    def _hear(self, transaction, what, number):
        if self.objection:
            raise self.objection
        row = MATCHES.one(transaction, number)
        self.heard.append((what, row.parent_number, row.status, transaction.purses([1, 2])))

    def match_ended(self, transaction, number):
        self._hear(transaction, "ended", number)

    def match_voided(self, transaction, number):
        self._hear(transaction, "voided", number)


@pytest.fixture
def feud(monkeypatch):
    feud = Feud()
    monkeypatch.setitem(KINDS, "feud", Kind(timers={}, abandon=None, parent=feud))
    return feud


def open_bout(transaction, actor):
    guest = guest_for(transaction, actor.user)
    offer = offers.offer_at(transaction, actor.channel_id, "splendarr")
    request, parent = MatchRequest("splendarr", 10), Subject(SERVER, "feud", 7)
    match = create.empty_match(transaction, offer, guest, None, request, parent)
    match.set_clock(60)
    lobby.take_seat(match, guest, 0, 10, None)
    return saved(match)


@pytest.fixture
async def bout(inn, feud):
    match = await inn.act(BRYNJA, open_bout)
    await inn.act(THRAIN, lobby.join, match.number)
    return await inn.act(BRYNJA, lobby.start, match.number)


async def test_it_hears_once_of_an_end_and_of_its_void_with_the_mina_moved(inn, feud, bout):
    assert feud.heard == []
    await inn.move(THRAIN, bout, "concede")
    with refused("rematch_not_yours"):
        await inn.act(BRYNJA, rematch.play_again, bout.number)
    await inn.void(bout)
    assert feud.heard == [
        ("ended", 7, "finished", [11000, 9000]),
        ("voided", 7, "void", [10000, 10000]),
    ]


async def test_it_hears_of_an_open_match_that_is_voided(inn, feud, bout):
    await inn.void(bout)
    assert feud.heard == [("voided", 7, "void", [10000, 10000])]


async def test_it_hears_of_a_lobby_that_the_clock_calls_off(inn, feud):
    await inn.run_out(await inn.act(BRYNJA, open_bout))
    assert feud.heard == [("ended", 7, "cancelled", [10000, 0])]


async def test_it_hears_in_the_same_transaction_and_so_can_refuse(inn, feud, bout):
    await inn.move(THRAIN, bout, "concede")
    feud.objection = Refusal("busy")
    with refused("busy"):
        await inn.void(bout)
    assert (await inn.view_match(bout)).status == "finished"
    assert await inn.mina(BRYNJA, THRAIN) == [110, 90]
