"""Which of the dealer's lines a board carries."""

import re
from collections import defaultdict

import pytest

from bot.config import read_toml
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.people import characters
from bot.games.game import CONCEDE
from bot.ui.boards import frame, table
from bot.ui.narration import BUILT_IN, NAME, Narrator
from tests.support.boards import seated, words_on
from tests.support.components import text_of
from tests.support.dice import reds, totals
from tests.support.inn import BRYNJA, CHANNEL, THRAIN, TOM
from tests.support.tables import Standing

LINES = read_toml(BUILT_IN)
EVENTS = {
    line.replace(NAME, name): event
    for section in LINES.values()
    for event, lines in section.items()
    for line in lines
    for name in ("Brynja", "Thráin", "Tom", "Sigrún", "The dealer")
}
WIN, LOSS = 7, 2


def line_on(shown, narrator=None, **how):
    render = table.render if hasattr(shown, "table") else frame.render
    card = render(shown, narrator or Narrator(), pictures=False, **how)
    return re.search(": “(.*)”", text_of(card.as_new()["view"].to_components()))[1]


def event_on(shown):
    return EVENTS[line_on(shown)]


async def craps(inn, total, user=TOM, channel=CHANNEL, stake=5):
    inn.dice.load(*totals(total))
    actor = inn.actor(user, channel=channel)
    return await inn.engine.act(actor, open_match, MatchRequest("craps", stake))


async def darts(inn, brynjas, thrains, stake=0):
    inn.dice.load(20, 1)
    match = await seated(inn, "darts", [BRYNJA, THRAIN], stake)
    for faces in zip(brynjas, thrains, strict=True):
        for user, face in zip((BRYNJA, THRAIN), faces, strict=True):
            inn.dice.load(face)
            match = await inn.move(user, match, "throw")
    return match


async def test_thirty_rounds_of_craps_repeat_no_line_before_its_deck_is_spent(inn):
    narrator, standing, heard = Narrator(), await Standing(inn).open(), defaultdict(list)
    for total in [WIN, LOSS] * 15:
        await standing.play(TOM, total, stake=5)
        line = line_on(await standing.shown(), narrator)
        heard[EVENTS[line]].append(line)
        line_on(await craps(inn, total, BRYNJA, CHANNEL + 1), narrator)
    assert set(heard) == {"natural", "craps"}
    for event, lines in heard.items():
        assert sorted(lines[:10]) == sorted(LINES["craps"][event]) and len(set(lines[9:11])) == 2


async def test_a_line_stays_while_bets_join_and_when_names_are_left_out(inn):
    narrator, standing = Narrator(), await Standing(inn).open()
    await standing.play(TOM, WIN)
    line = line_on(await standing.shown(), narrator)
    await standing.bet(BRYNJA)
    shown = await standing.shown()
    assert shown.upcoming
    assert line_on(shown, narrator) == line_on(shown, narrator, names=False) == line


async def test_runs_are_noticed_and_an_old_board_keeps_its_own(inn):
    story = [
        *[(WIN, "natural")] * 2,
        *[(WIN, "winning_streak")] * 2,
        *[(LOSS, "craps")] * 2,
        (WIN, "natural"),
        *[(LOSS, "craps")] * 3,
        (WIN, "luck_turns"),
        *[(LOSS, "craps")] * 3,
        (LOSS, "losing_streak"),
    ]
    played = [await craps(inn, total) for total, _ in story]
    redrawn = [await inn.view_match(match) for match in played]
    assert [*map(event_on, played)] == [*map(event_on, redrawn)] == [event for _, event in story]


async def test_a_run_is_one_characters_in_one_channel(inn):
    await craps(inn, WIN)
    await craps(inn, WIN, channel=CHANNEL + 1)
    await craps(inn, WIN, BRYNJA)
    assert event_on(await craps(inn, WIN)) == "natural"
    await craps(inn, LOSS, channel=CHANNEL + 1)
    await craps(inn, LOSS, BRYNJA)
    assert event_on(await craps(inn, WIN)) == "winning_streak"
    await inn.act(TOM, characters.create, "Sigrún", None)
    await inn.give(TOM, 50)
    match = await craps(inn, WIN)
    assert match.players[0].person.name == "Sigrún" and event_on(match) == "natural"


async def test_each_guest_on_one_roll_has_their_own_run(inn):
    for _ in range(2):
        await craps(inn, WIN, THRAIN)
    await inn.void(await inn.open(THRAIN, "darts", 5))
    inn.dice.load(*totals(WIN))
    match = await seated(inn, "craps", [BRYNJA, THRAIN, TOM])
    assert event_on(match) == "winning_streak" and "Thráin" in line_on(match)


async def test_a_run_goes_from_game_to_game_and_a_tie_ends_it(inn):
    for _ in range(2):
        await craps(inn, WIN, BRYNJA)
    assert event_on(await darts(inn, (10, 10, 10), (2, 2, 2))) == "winning_streak"
    inn.dice.load(10, 10, 10, 10)
    tied = await inn.move(BRYNJA, await inn.open(BRYNJA, "blackjack", 5), "stand")
    assert [event_on(tied), event_on(await craps(inn, WIN, BRYNJA))] == ["tied", "natural"]


async def test_a_winner_is_not_passed_over_for_a_losers_run(inn):
    for _ in range(3):
        await craps(inn, LOSS, THRAIN)
    assert event_on(await darts(inn, (10, 10, 10), (2, 2, 2))) == "won"


async def test_the_voided_and_the_forgotten_have_no_run(inn):
    first, second, third = [await craps(inn, WIN) for _ in range(3)]
    await inn.void(first)
    assert event_on(await inn.view_match(third)) == "natural"
    await inn.void(second)
    assert event_on(await craps(inn, WIN)) == "natural"
    last = await craps(inn, WIN)
    assert event_on(last) == "winning_streak"
    await inn.forget(TOM)
    assert event_on(await inn.view_match(last)) == "natural"


@pytest.mark.parametrize(
    ("purse", "total", "event"),
    [(9, LOSS, "last_coin"), (10, LOSS, "craps"), (9, WIN, "last_coin_won"), (10, WIN, "natural")],
)
async def test_a_last_coin_is_the_last_that_could_be_bet(inn, purse, total, event):
    await inn.give(TOM, purse - 100)
    match = await craps(inn, total)
    await inn.give(TOM, 50)
    assert event_on(await inn.view_match(match)) == event and "· purse" in words_on(match)


async def test_a_friendly_game_does_not_give_away_an_empty_purse(inn):
    assert event_on(await darts(inn, (10, 10, 10), (2, 2, 2), stake=100)) == "last_coin_won"
    assert event_on(await darts(inn, (10, 10, 10), (2, 2, 2))) == "won"


async def test_a_guest_with_a_bet_on_the_next_round_has_not_lost_their_last(inn):
    await inn.give(TOM, -90)
    await inn.set(dealer_pace_seconds=2)
    standing = await Standing(inn, "blackjack").open()
    inn.dice.load(10, 9, 10, 9)
    await standing.bet(TOM, 5)
    while not ((hand := (await standing.shown()).in_hand) and hand.on_turn == (0,)):
        await standing.run_out()
    await standing.bet(TOM, 5)
    inn.dice.load(10)
    await standing.move(TOM, "hit")
    shown = await standing.shown()
    assert shown.latest.number == hand.number
    assert (event_on(shown.latest), event_on(shown)) == ("last_coin", "bust")


@pytest.mark.parametrize(("first", "event"), [(1, "comeback"), (2, "won")])
async def test_a_comeback_at_darts_is_from_three_points_behind(inn, first, event):
    assert event_on(await darts(inn, (first, 20, 20), (16, 2, 2))) == event


@pytest.mark.parametrize(
    ("winners", "event"), [("TTBBBB", "comeback"), ("TBTBBB", "won"), ("TT", "conceded")]
)
async def test_a_comeback_at_splendarr_is_from_two_rounds_behind(inn, winners, event):
    await inn.set(splendarr__stop_when_decided=True)
    match = await inn.duel()
    for winner in winners:
        inn.dice.load(*reds(3))
        await inn.move(BRYNJA, match, 3 if winner == "B" else 5)
        match = await inn.move(THRAIN, match, 4)
    assert event_on(await inn.move(THRAIN, match, CONCEDE) if match.is_open else match) == event


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("[craps]\nnatural = 'Ours'", "Ours"),
        ("[craps]\nnatural = 'Ours'\n[table]\nwinning_streak = 'Again, {name}'", "Again, Tom"),
        ("[table]\nwinning_streak = 'Again, {name}'", "Again, Tom"),
    ],
)
async def test_a_hosts_line_gives_way_only_to_another_of_theirs(inn, tmp_path, text, heard):
    (tmp_path / "lines.toml").write_text(text)
    *_, third = [await craps(inn, WIN) for _ in range(3)]
    assert line_on(third, Narrator(tmp_path / "lines.toml")) == heard
