"""Steps in which tournaments are opened, entered, played through, voided and called off."""

from bot.engine.admin import corrections
from bot.engine.core import catalogue, confirmations
from bot.engine.matches import moves
from bot.engine.tournaments import entering, organising
from bot.games.game import CONCEDE
from tests.support.inn import GM
from tests.support.simulation.evening import GUESTS, SERVERS, USERS
from tests.support.simulation.play import next_press, play_on

MOST_AT_ONCE = 3  # or else none gets attention enough to finish


async def _press(evening, *press):
    evening.old_presses = [*evening.old_presses[-50:], press]
    return await evening.attempt(*press)


async def _answer(evening, server, user, question, outcome):
    if isinstance(outcome, confirmations.Asked):
        await evening.confirm(server, user, question, outcome, meanwhile=play_on)


async def _open(evening):
    server, pick = evening.pick(SERVERS), evening.pick
    games = await evening.engine.read(server, catalogue.games_of)
    games = [each for each in games if not each.has_bank or evening.chance.random() < 0.1]
    game = pick(games + [each for each in games if each.definition] * 3)  # these are rarer
    organiser = pick([GM, pick(GUESTS)])
    request = organising.Request(
        game.name,
        evening.marked("Cup"),
        fee=pick([0, 7, 10, 25]),
        seats=pick([3, 3, 4, 4, 5, 6, 11]),
        prize=pick([0, 1, 2501]),
        split=pick(["100", "70/30", "60/30/10", "60/30/10"]),
        pace=pick([None, "live", "posts"]),
        referee=pick([None, pick(GUESTS)]) if game.has_referee else None,
    )
    await evening.attempt(server, organiser, organising.open_tournament, request)


async def _take_entries(evening, server, shown):
    organiser = USERS.get(shown.organiser.user_id, GM)
    if len(shown.entrants) == shown.seats or evening.chance.random() < 0.1:
        await _press(evening, server, organiser, organising.start, shown.number)
        return
    limited = [USERS[user] for at, user in (*evening.caps, *evening.breaks) if at == server]
    for _ in range(3):
        await _press(evening, server, evening.pick(GUESTS + limited), entering.enter, shown.number)


async def _play_a_bout(evening, server, shown):
    pick, luck = evening.pick, evening.chance.random()
    bout = pick(shown.bracket.to_play)
    player = USERS[shown.entrants[pick(shown.bracket.sides(bout))].user_id]
    subject = server, "match", shown.matches[bout]
    if luck < 0.1:
        await _press(evening, server, pick(GUESTS), entering.watch, shown.number, bout)
    elif luck < 0.3:
        await _press(evening, server, player, entering.come_to_bout, shown.number)
    else:
        for _ in range(4):
            if match := evening.open.get(subject):
                await _press(evening, *next_press(evening, match))
        if (match := evening.open.get(subject)) and luck < 0.6:
            await _press(evening, server, player, moves.move, match.number, match.prompt, CONCEDE)


async def _withdraw(evening, server, shown):
    entrants = [USERS.get(each.user_id, GM) for each in shown.entrants.values()]
    user = evening.pick([GM, evening.pick(entrants or GUESTS)])
    outcome = await _press(evening, server, user, entering.withdraw, shown.number)
    if isinstance(outcome, entering.Candidates):
        request = entering.WITHDRAWING, shown.number, evening.pick(list(outcome.entrants))
        outcome = await evening.attempt(server, GM, confirmations.ask, *request)
    await _answer(evening, server, user, entering.WITHDRAWING, outcome)


async def _call_off(evening, server, shown):
    user = evening.pick([GM, USERS.get(shown.organiser.user_id, GM)])
    outcome = await _press(evening, server, user, organising.cancel, shown.number)
    await _answer(evening, server, user, organising.CALLING_OFF, outcome)


async def compete(evening):
    running = [each for each in sorted(evening.tournaments) if evening.tournaments[each].is_open]
    if evening.chance.randrange(MOST_AT_ONCE) >= len(running):
        await _open(evening)
        return
    subject, luck = evening.pick(running), evening.chance.random()
    shown = evening.tournaments[subject]
    usual = _play_a_bout if shown.bracket else _take_entries
    step = _call_off if luck < 0.03 else _withdraw if luck < 0.1 else usual
    await step(evening, subject.server_id, shown)


async def void_a_bout(evening):
    """Often a final, and often long after it, when its players may have gone."""
    if drawn := sorted(subject for subject, shown in evening.tournaments.items() if shown.matches):
        subject = evening.pick(drawn)
        matches = evening.tournaments[subject].matches
        number = matches[evening.pick([min(matches), evening.pick(sorted(matches))])]
        await evening.ask_and_confirm(
            subject.server_id, GM, corrections.VOID, number, "why", meanwhile=play_on
        )
