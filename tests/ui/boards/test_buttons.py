"""Buttons tell the truth, over seeded matches of every game."""

import random

import pytest

from bot.engine.matches import conceding, crowd, holding, lobby, moves, refereeing, rematch
from bot.engine.tables import betting, opening, staff
from bot.errors import Refusal
from bot.games import BUILT_IN
from bot.ui import button_ids as ids
from bot.ui.boards import frame, table
from bot.ui.narration import Narrator
from tests.support.inn import GM, TOM, guest
from tests.support.tables import Standing

EVERYBODY = [*map(guest, range(5)), TOM]
STAKING = (ids.Join, ids.JoinSide, ids.Back, ids.PlayAgain, ids.PlayDealer)
NARRATOR = Narrator()


def use_case(pressed, lineup=0):
    """What a press comes to in the engine, or `None` for one that only shows something."""
    match pressed:
        case ids.JoinSide(number, seat):
            return lobby.join, number, seat
        case ids.Back(number, seat):
            return crowd.back, number, seat, 1, lineup
        case ids.Move(number, prompt, move):
            return moves.move, number, prompt, move
        case ids.AskToConcede(number):
            return conceding.CONCEDING.plan, number
        case ids.AskToRule(number, move):
            return refereeing.RULING.plan, number, move
        case ids.Bet(number, begun, terms, stake):
            return betting.bet, number, stake, betting.Seen(terms, begun)
        case ids.OtherBet(number):
            return betting.try_any_bet, number
        case ids.TakeBack(number):
            return betting.take_back, number
        case ids.CallRound(number, begun):
            return betting.call_round, number, begun
        case ids.DealerIsBack(number):
            return staff.come_back, number
        case ids.Receipt() | ids.MatchRules() | ids.TableRules() | ids.Secret():
            return None
    return {
        ids.Join: lobby.join,
        ids.Leave: lobby.leave,
        ids.Decline: lobby.decline,
        ids.Start: lobby.start,
        ids.Cancel: lobby.cancel,
        ids.PlayDealer: lobby.play_dealer,
        ids.ComeBack: moves.come_back,
        ids.Hold: holding.hold,
        ids.PlayAgain: rematch.play_again,
    }[type(pressed)], pressed.match


def rows_of(card):
    """The rows beneath the card. Chromium measures how far from them Play again is, inside it."""
    components = card.as_new()["view"].to_components()
    return [part["components"] for part in components if part["type"] == 1]


def enabled_buttons(match):
    """By place: counted from the top, from the bottom (where a phone holds it), and straight on."""
    rows = rows_of(frame.render(match, NARRATOR, pictures=False))
    every = [each for row in rows for each in row]
    return {
        place: ids.parse(button["custom_id"])
        for down, row in enumerate(rows)
        for across, button in enumerate(row)
        for place in ((down, across), (down - len(rows), across), every.index(button))
        if not button.get("disabled")
    }


async def somebody_who_can(inn, pressed, chance, lineup=0):
    stranger = guest(chance.randrange(9, 999))
    for user in [*chance.sample(EVERYBODY, len(EVERYBODY)), stranger, GM]:
        try:
            await inn.engine.rehearse(inn.actor(user), *use_case(pressed, lineup))
        except Refusal:
            continue
        return user
    pytest.fail(f"{pressed} is enabled, but refused for everybody")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", BUILT_IN.values(), ids=BUILT_IN)
async def test_every_enabled_button_works_and_none_that_stakes_replaces_a_move(inn, game, seed):
    chance = random.Random(f"{game.name} {seed}")
    await inn.set(dealer_pace_seconds=seed % 2, splendarr__stop_when_decided=seed > 0)
    if seed >= 2 and not game.has_referee:
        await inn.act(GM, opening.open_table, game.name, "standard", None, TOM)
    match = await inn.open(
        guest(0),
        game.name,
        11 if seed == 1 and not game.has_bank else 5,
        seats=min(3, game.seats[-1]),
        team_size=min(game.largest_team, 1 + (seed == 3)),
        opponent=guest(1) if seed == 2 and not game.has_bank else None,
        referee=TOM if seed >= 2 and game.has_referee else None,
    )
    before = {}
    while True:
        buttons = enabled_buttons(match)
        moves_were = [place for place, old in before.items() if isinstance(old, ids.Move)]
        assert not [buttons[at] for at in moves_were if isinstance(buttons.get(at), STAKING)]
        acting = [each for each in dict.fromkeys(buttons.values()) if use_case(each)]
        pressers = {
            each: await somebody_who_can(inn, each, chance, match.lineup) for each in acting
        }
        ends_it = (ids.Cancel, ids.Decline, ids.AskToConcede)
        choices = [each for each in acting if not isinstance(each, ends_it)]
        if match.status == "playing" and game.has_referee:
            pressed = chance.choice(choices)
            await inn.agree(pressers[pressed], refereeing.RULING, pressed.match, pressed.move)
        elif match.status == "playing" and (not choices or chance.random() < 0.25):
            await inn.run_out(match)
        elif choices:
            pressed = chance.choice(choices)
            await inn.act(pressers[pressed], *use_case(pressed, match.lineup))
        else:
            break
        before, match = buttons, await inn.view_match(match)
    assert match.status == "finished"


@pytest.mark.parametrize("dealer", [None, TOM])
@pytest.mark.parametrize("game", ["craps", "blackjack"])
async def test_a_standing_tables_buttons_work_and_keep_their_places(inn, game, dealer):
    chance, layouts = random.Random(f"{game} {dealer}"), set()
    await inn.set(dealer_pace_seconds=1, blackjack__dealer_shows="one")
    standing = await Standing(inn, game).open(dealer=dealer)
    while (shown := await standing.shown()).table.rounds_begun < 5:
        rows = rows_of(table.render(shown, NARRATOR, pictures=False))
        layouts.add(tuple(len(row) for row in rows[1:]))  # the moves are whoever's turn it is
        enabled = [ids.parse(b["custom_id"]) for row in rows for b in row if not b.get("disabled")]
        acting = [each for each in enabled if use_case(each)]
        pressers = {each: await somebody_who_can(inn, each, chance) for each in acting}
        if shown.deadline and chance.random() < 0.3:
            await standing.run_out()
        elif not isinstance(pressed := chance.choice(acting), ids.OtherBet):
            await inn.act(pressers[pressed], *use_case(pressed))
    assert len(layouts) == 1
