"""Steps in which taverns open and close, and their tills and menus are used."""

from bot.engine.admin import settings
from bot.engine.taverns import changing, dealer, keeping, menu, opening
from bot.store.queries.taverns import open_taverns
from tests.support.inn import GM
from tests.support.simulation.evening import GUESTS, SERVERS, channel_of
from tests.support.simulation.play import play_on

NAMES = ("The Anvil", "The Guild")  # and only the first has a channel
KEEPERS = GUESTS[3:7]  # one is a regular at the tables
WITH_TAVERNS = SERVERS[1:]


async def open_or_close(evening):
    server, name = evening.pick(WITH_TAVERNS), evening.pick(NAMES)
    if evening.chance.random() < 0.4:
        await evening.ask_and_confirm(server, GM, opening.CLOSING, name, meanwhile=play_on)
        return
    channel_id = channel_of(server) if name == NAMES[0] else None
    await evening.attempt(server, GM, opening.open_tavern, name, evening.pick(KEEPERS), channel_id)
    await evening.attempt(server, evening.pick(GUESTS), keeping.deposit, name, 4000)


async def keep(evening):
    server, pick = evening.pick(WITH_TAVERNS), evening.pick
    if not (found := await evening.engine.read(server, open_taverns)):
        return
    tavern, keeper, guest = pick(found), pick([*KEEPERS, GM]), pick(GUESTS)
    name, number = tavern.name, tavern.number
    amount, note = evening.chance.randint(1, 3000), evening.typed_by(server, keeper, "Candles")
    presses = [
        *[(guest, keeping.deposit, name, amount)] * 3,
        *[(keeper, keeping.withdraw, name, amount, guest, note)] * 2,
        (keeper, keeping.give_key, name, pick(KEEPERS)),
        (keeper, keeping.take_key, name, pick(KEEPERS).id),
        *[(keeper, menu.sell, name, pick(["Ale", "Mead"]), pick([150, 299, 299, None]))] * 3,
        (GM, settings.set_taverns_rule, name, "craps.payout", pick(["2", "1.25", None])),
        (GM, settings.set_taverns_rule, name, "pace", pick(["posts", "live", None])),
        (keeper, keeping.set_wage, name, server, pick([0, 300, 300]), 1),
        (keeper, changing.set_cut, number, pick(["craps", "blackjack"]), pick([0, 20])),
        (keeper, dealer.change, number, {"dealer_name": "Orla", "dealer_portrait": b"a picture"}),
    ]
    await evening.attempt(server, *pick(presses))


async def order(evening):
    server, pick = evening.pick(WITH_TAVERNS), evening.pick
    buyer, wanted = pick(GUESTS), (pick(["Ale", "Mead"]), pick([None, pick(GUESTS)]))
    if asked := await evening.attempt(server, buyer, menu.look, *wanted):
        await evening.confirm(server, buyer, menu.ORDERING, asked, meanwhile=keep)
