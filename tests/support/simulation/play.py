"""Steps in which guests play: matches, wagers, standing tables, shifts and banks."""

import asyncio

from bot.engine.core import catalogue, confirmations
from bot.engine.matches import create, crowd, holding, lobby, moves, refereeing, rematch
from bot.engine.tables import betting, staff
from bot.errors import Refusal
from bot.games.game import CONCEDE, DEALER
from tests.support.games import TABLE_GAMES, every_option
from tests.support.inn import GM
from tests.support.simulation.evening import GUESTS, OWN_NAMES, USERS


def _rule(transaction, actor, number, move):
    asked = confirmations.ask(transaction, actor, refereeing.RULING, number, move)
    match = confirmations.confirm(transaction, actor, refereeing.RULING, asked.preview.id)
    assert actor.user.id not in [place.person.user_id for place in match.players + match.crowd]


async def start_match(evening):
    (server, user), pick = evening.somebody(), evening.pick
    if evening.closed and evening.chance.random() < 0.2:
        server, _, number = pick(evening.closed[-30:])
        players = await evening.inn.sql(
            f"""SELECT user_id FROM wagers w JOIN members m ON (m.server_id, m.id) = (w.server_id,
            member_id) WHERE w.server_id = {server} AND match_number = {number} ORDER BY position"""
        )
        player = USERS.get(pick(players)[0], user)
        again = await evening.attempt(server, player, rematch.play_again, number)
        evening.tally["rematches"] += bool(again)
        return
    game = pick(await evening.engine.read(server, catalogue.games_of))
    request = create.MatchRequest(
        game.name,
        stake=pick([0, 5, 7, 10, 10, 13]),
        seats=pick([game.seats[0], game.seats[0], pick(game.seats)]),
        team_size=pick([1, 1, min(2, game.largest_team)]),
        opponent=pick([None, None, pick(GUESTS)]) if game.has_crowd else None,
        bet=pick(game.bets),
        options=pick(every_option(game)),
        luck=evening.typed_by(server, user, "Luck") if evening.chance.random() < 0.1 else None,
        caption=evening.typed_by(server, user, "A race") if game.has_referee else None,
        referee=pick([None, pick(GUESTS)]) if game.has_referee else None,
    )
    await evening.attempt(server, user, create.open_match, request)


def next_press(evening, match=None):
    match, pick = match or evening.open[evening.pick(sorted(evening.open))], evening.pick
    number, stranger = match.number, evening.somebody()[1]
    opener = USERS[match.players[0].person.user_id]
    seats = [seat for seat in match.on_turn if seat in match.moves]
    starter = opener
    if match.game.has_referee:
        starter = pick([GM, USERS.get(match.dealer.user_id, opener)])
    if match.takes_bets and evening.chance.random() < 0.5:
        press = (
            stranger,
            crowd.back,
            number,
            pick(match.players).seat,
            pick([1, 3, 10]),
            match.lineup,
        )
    elif match.status == "lobby" and match.billing and evening.chance.random() < 0.8:
        ready = USERS[pick(match.players).person.user_id], lobby.ready, number
        press = (starter, lobby.start, number) if match.game.has_referee else ready
    elif match.status == "lobby" and match.opponent and evening.chance.random() < 0.5:
        answer = pick([lobby.join, lobby.join, lobby.join, lobby.decline])
        press = USERS.get(match.opponent.user_id, stranger), answer, number
    elif match.status == "lobby":
        press = pick(
            [(stranger, lobby.join, number, None, None, pick(match.game.bets))] * 8
            + [(starter, lobby.start, number)] * 3
            + [(opener, lobby.play_dealer, number), (opener, lobby.cancel, number)]
            + [(USERS[match.players[-1].person.user_id], lobby.leave, number)]
        )
    elif match.game.has_referee:
        ruling = _rule, number, pick(match.moves[DEALER])
        concession = opener, moves.concede, number
        press = pick([(starter, *ruling), (starter, *ruling), (opener, *ruling), concession])
    elif match.can_hold and evening.chance.random() < 0.2:
        press = USERS.get(match.dealer.user_id, stranger), holding.hold, number
    elif seats:
        seat = pick(seats)
        person = match.dealer if seat == DEALER else pick(match.at(seat)).person
        offered = [
            move for move in match.moves[seat] if move != CONCEDE or evening.chance.random() < 0.2
        ]
        press = (
            USERS.get(person.user_id, stranger),
            moves.move,
            number,
            match.prompt,
            pick(offered),
        )
    else:
        press = opener, moves.come_back, number
    return match.subject.server_id, *press


async def take_part(evening):
    if evening.open:
        evening.old_presses = [*evening.old_presses[-50:], next_press(evening)]
        await evening.attempt(*evening.old_presses[-1])


async def play_on(evening):
    """While somebody reads a preview."""
    for _ in range(evening.pick([0, 0, 3])):
        await take_part(evening)


async def walk_up(evening):
    if not (standing := sorted(k for k, v in evening.tables.items() if v.game.has_bank)):
        return
    subject, pick = evening.pick(standing), evening.pick
    shown, number = evening.tables[subject], subject.number
    table, stranger = shown.table, evening.somebody()[1]
    regular = pick(GUESTS[:4])
    dealer = USERS.get(shown.offer.dealer and shown.offer.dealer.user_id, regular)
    seen = betting.Seen(shown.terms, table.rounds_begun)
    place = evening.chance.randrange(len(shown.next_game.bets))
    press = pick(
        [(regular, betting.bet, number, pick([5, 7, 10, 20, None]), seen, place)] * 4
        + [(stranger, betting.bet, number, 10, seen), (regular, betting.take_back, number)]
        + [(dealer, betting.call_round, number, table.rounds_begun)] * 2
        + [(dealer, holding.hold, table.next_round or 0), (dealer, staff.come_back, number)]
    )
    evening.old_presses = [*evening.old_presses[-50:], (subject.server_id, *press)]
    await evening.attempt(*evening.old_presses[-1])
    evening.tally["presses at tables"] += 1


async def work(evening):
    (server, user), pick = evening.somebody(), evening.pick
    game, presses = pick(["craps", "blackjack", *OWN_NAMES]), []
    for shown in evening.tables.values():
        for person in filter(None, (shown.offer.dealer, shown.offer.bank)):
            if shown.table.server_id == server and person.user_id:
                presses.append((USERS[person.user_id], staff.leave, shown.table.game))
    presses += [(user, staff.deal, pick([game, pick(TABLE_GAMES)]))] * 2
    presses += [(user, staff.bank, game, None, pick([0, 10, 33, 50]))] * 2
    await evening.attempt(server, *pick(presses))


async def press_again(evening):
    if evening.old_presses:
        server, user, use_case, *arguments = evening.pick(evening.old_presses)
        evening.tally["stale presses"] += 1
        await evening.attempt(server, user, use_case, *arguments)


async def crowd_in(evening):
    """Presses that share one commit."""
    if evening.open:
        presses = [next_press(evening) for _ in range(4)] * 2
        acts = [
            evening.engine.act(evening.inn.actor(user, server), *rest)
            for server, user, *rest in presses
        ]
        for result in await asyncio.gather(*acts, return_exceptions=True):
            if isinstance(result, Exception):
                assert isinstance(result, Refusal), result
        await evening.check_caps()
