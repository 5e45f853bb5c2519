"""Steps in which mina changes hands off the tables, and GMs set terms or correct the past."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.engine.admin import corrections, own_games, settings
from bot.engine.core import confirmations
from bot.engine.economy import collecting, payments, wages
from bot.engine.honours import seasons
from bot.engine.tables import opening, planning, staff
from bot.games.own.book import BOOK
from bot.games.own.cards import PotCard
from bot.games.own.reading import read_card
from tests.support.cards import game_of
from tests.support.games import TABLE_GAMES
from tests.support.inn import GM
from tests.support.simulation.evening import GUESTS, OWN_NAMES, SERVERS, channel_of
from tests.support.simulation.play import play_on

RULES = {
    "craps.payout": ["1.5", "2.5", "1.33"],
    "craps.point_rolls": ["1", "3"],
    "blackjack.payout": ["1.5", "2.5"],
    "blackjack.ties": ["push", "dealer"],
    "blackjack.dealer_shows": ["both", "one"],
    "splendarr.stop_when_decided": ["true", "false"],
    "dealer_pace_seconds": ["0", "2"],
    "turn_seconds": ["300", "900"],
    "currency": ["crown", "mina"],
    "betting_seconds": ["5", "60"],
    "stipend_mina": ["20"],
    "pace": ["live", "live", "posts"],
    "post_turn_seconds": ["600"],
    "wager_seconds": ["900", "5000"],
    "time_zone": ["UTC", "Europe/London"],
    "tables_only": ["true", *["false"] * 5],
}


async def move_mina(evening):
    (server, user), other = evening.somebody(), evening.pick(GUESTS)
    amount = evening.chance.randint(1, 6000)
    presses = [
        (user, payments.pay, other, amount, evening.typed_by(server, user, "Thanks")),
        (user, payments.claim_stipend, None),
        (GM, payments.grant, user, amount * 2, None, f"For {user.name}"),
        (GM, payments.take, user, amount, None, None),
    ]
    await evening.attempt(server, *evening.pick(presses))


async def pay_wages(evening):
    """Everybody's daily wage is set, ended and set again between their attempts to collect it."""
    server, user = evening.somebody()
    await evening.attempt(server, GM, wages.set_wage, None, server, evening.pick([0, 900, 2000]), 1)
    evening.tally["paydays"] += bool(await evening.attempt(server, user, collecting.collect))


async def set_terms(evening):
    (server, user), pick = evening.somebody(), evening.pick
    name, game = pick(list(RULES)), pick([*TABLE_GAMES, *OWN_NAMES])
    presses = [
        (settings.set_rule, name, pick(RULES[name])),
        (opening.open_table, game, None, 30, pick([None, user]), None, pick([0, 25])),
        (opening.close_table, game, None),
    ]
    done = await evening.attempt(server, GM, *pick(presses))
    evening.tally["rules changed"] += isinstance(done, settings.RuleChange)


async def plan_a_night(evening):
    (server, user), pick = evening.somebody(), evening.pick
    soon = datetime.fromtimestamp(evening.inn.now + pick([90, 900]), UTC)
    game, weekly = pick([*TABLE_GAMES, *OWN_NAMES]), pick([False, True])
    night = planning.Request(game, f"{soon:%H:%M}", weekly, server, None, 20, pick([None, user]))
    await evening.attempt(server, GM, planning.plan, night)


async def lose_something(evening):
    """A member leaves the server, or a role or a channel is deleted. Each is soon back."""
    (server, user), write = evening.somebody(), evening.engine.write
    if (luck := evening.chance.random()) < 0.1:
        await write(server, planning.drop_place, channel_of(server))
    elif luck < 0.2:
        await write(server, planning.drop_role, server)
    else:
        await write(server, staff.dismiss, user.id, has_left=True)
        await write(server, planning.drop_dealer, user.id)


async def cancel_nights(evening):
    for server, number in await evening.inn.sql(
        "SELECT server_id, number FROM openings ORDER BY 1, 2"
    ):
        await evening.engine.act(evening.inn.actor(GM, server), planning.cancel, number)


async def write_a_card(evening):
    """A few names take every kind of card in turn, so tables and matches see theirs change."""
    server, name = evening.pick(SERVERS), evening.pick(OWN_NAMES)
    if evening.chance.random() < 0.15:
        await evening.ask_and_confirm(server, GM, own_games.REMOVING, name, meanwhile=play_on)
        return
    text = evening.pick(list(BOOK.values()))
    rake = {"rake_percent": 7} if isinstance(card := read_card(text), PotCard) else {}
    definition = game_of(replace(card, name=name, **rake)).definition
    await evening.ask_and_confirm(server, GM, own_games.ADDING, text, definition, meanwhile=play_on)


async def close_season(evening):
    server, name = evening.pick(SERVERS), evening.marked("Season")
    await evening.ask_and_confirm(server, GM, seasons.CLOSING, name, meanwhile=play_on)


async def void(evening):
    rounds = [each.upcoming.subject for each in evening.tables.values() if each.upcoming]
    if known := sorted(evening.open) + rounds + evening.closed[-30:]:
        server, _, number = evening.pick(known)
        await evening.ask_and_confirm(
            server, GM, corrections.VOID, number, "why", meanwhile=play_on
        )


async def undo(evening):
    server, kind = evening.pick(SERVERS), evening.pick(["%", "%", "import"])
    latest = await evening.inn.sql(
        f"""SELECT number, kind FROM entries WHERE server_id = {server} AND kind LIKE '{kind}'
        ORDER BY 1 DESC LIMIT 5"""
    )
    if not latest:
        return
    number, kind = evening.pick(latest)
    if asked := await evening.attempt(
        server, GM, confirmations.ask, corrections.UNDO, number, "why"
    ):
        await play_on(evening)
        for _ in range(2):
            actor = evening.inn.actor(GM, server)
            job = corrections.confirm_undo(evening.engine, actor, asked.preview.id)
            outcome = await evening.cut_short(server, job)
            evening.count(corrections.UNDO, outcome)
            evening.tally[f"undone {kind}s"] += isinstance(outcome, tuple)
