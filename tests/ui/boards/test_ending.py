"""An ending says its result first and largest, and keeps no dead button."""

import pytest

from bot.engine.core.transaction import User
from bot.engine.matches import lobby, rematch
from bot.engine.matches.refereeing import RULING
from bot.games.game import CONCEDE, DRAW
from bot.ui.boards import frame, table
from bot.ui.boards.ending import headline
from bot.ui.narration import Narrator
from tests.support.boards import seated, words_on
from tests.support.components import buttons_of, text_of, walk
from tests.support.dice import totals
from tests.support.inn import BRYNJA, GM, THRAIN, TOM, WREN, guest
from tests.support.tables import Standing

WIN, TIE, LOSS = (10, 9), (10, 8), (10, 7)  # against the dealer's 18


def said(match):
    """The headline, having checked that it opens the board."""
    result = headline(match).replace("\u00a0", " ")
    assert words_on(match).startswith(f"## {result}\n")
    return result


def components_of(match):
    return frame.render(match, Narrator()).as_new()["view"].to_components()


@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        ([WIN], "Guest 0 wins 15 mina"),
        ([TIE], "A tie"),
        ([LOSS], "The house wins"),
        ([LOSS, WIN], "Guest 1 wins 15 mina"),
        ([LOSS, TIE], "No guest wins"),
        ([WIN, LOSS, WIN], "Guest 0 and Guest 2 win"),
        ([WIN] * 5 + [TIE], "5 of 6 win"),
        ([WIN] * 6, "Everybody wins"),
    ],
)
async def test_a_banked_games_headline(inn, hands, expected):
    inn.dice.load(*(card for hand in hands for card in hand), *TIE)
    match = await seated(inn, "blackjack", [*map(guest, range(len(hands)))])
    assert headline(match) == "" and "\n## " not in f"\n{words_on(match)}"
    assert said(await inn.idle_to_the_end(match)) == expected


@pytest.mark.parametrize(
    ("players", "stake", "expected"),
    [
        ([BRYNJA, TOM], 10, "Brynja wins 20 mina"),
        ([BRYNJA, TOM], 0, "Brynja wins"),
        ([BRYNJA, THRAIN, TOM, WREN], 10, "Amber wins 40 mina"),
        ([User(BRYNJA.id, "*Bree*"), TOM], 0, r"\*Bree\* wins"),
    ],
)
async def test_a_pots_headline(inn, players, stake, expected):
    match = await seated(inn, "splendarr", players, stake, team_size=len(players) // 2)
    losing = [place.person.user_id for place in match.at(1)]
    assert said(await inn.concede(match, *(it for it in players if it.id in losing))) == expected


async def test_a_sole_winners_winnings_are_said_once(inn):
    match = await inn.move(THRAIN, await inn.duel(), CONCEDE)
    assert words_on(match).count("20 mina") == 1
    assert "Brynja staked 10 · purse 110 mina" in words_on(match)


async def test_the_house_as_a_player_is_named_once_and_wins_no_figure(inn):
    inn.dice.load(20, 1, *[2, 20] * 3)
    match = await inn.act(BRYNJA, lobby.play_dealer, (await inn.open(BRYNJA, "darts", 5)).number)
    match = await inn.idle_to_the_end(match)
    assert said(match) == "The dealer wins" and "🏆" not in words_on(match)


async def test_endings_with_no_winner(inn):
    wager = await seated(inn, "wager", [BRYNJA, TOM], caption="A race")
    assert said(await inn.agree(GM, RULING, wager.number, DRAW)) == "A draw"
    await inn.void(wager)
    assert said(await inn.view_match(wager)) == "Voided by a GM"
    for user, ends_it, expected in (
        (TOM, lobby.decline, "Challenge declined"),
        (BRYNJA, lobby.cancel, "Called off"),
    ):
        match = await inn.open(BRYNJA, "splendarr", 5, opponent=TOM)
        assert said(await inn.act(user, ends_it, match.number)) == expected


async def test_a_tables_round_has_a_headline_until_the_next_begins(inn):
    async def first_line():
        card = table.render(await standing.shown(), Narrator())
        return text_of(card.as_new()["view"].to_components()).splitlines()[0]

    standing = await Standing(inn).open(dealer=WREN)
    await standing.bank(TOM)
    lost = await standing.play(BRYNJA, 2, WREN)
    assert await first_line() == "## Tom's bank wins"
    await inn.void(lost)
    assert await first_line() == "## Round voided by a GM"
    await standing.play(BRYNJA, 4, WREN)
    assert await first_line() == "### 🎲 Craps table"


async def test_play_again_is_beneath_the_headline_until_nobody_can_use_it(inn):
    inn.dice.load(*totals(7))
    match = await seated(inn, "craps", [BRYNJA, TOM])
    for user in (BRYNJA, TOM):
        (card,) = components_of(await inn.view_match(match))
        assert [*buttons_of(card["components"][1:2])] == ["Play again", "Receipt"]
        await inn.act(user, rematch.play_again, match.number)
    parts = walk(components_of(await inn.view_match(match)))
    assert [part["label"] for part in parts if "label" in part] == ["Receipt"]
