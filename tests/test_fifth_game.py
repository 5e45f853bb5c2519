"""A new game is three modules and a line in each of three lists. Nothing shared changes."""

import re
from pathlib import Path

import pytest

import bot
from bot import app
from bot.games import BUILT_IN
from bot.ui.boards.games import BOARDS
from tests.support.tricks import Tricks, TricksBoard, TricksCog

OTHER_GAMES_WORDS = re.compile(
    r"craps|blackjack|\bdarts?\b|splendarr|\b(stones?|swords?|hammers?|bars|both sides)\b", re.I
)
HANDS = (71, 12), (83, 24), (35, 96)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(BUILT_IN, "tricks", Tricks())
    monkeypatch.setitem(BOARDS, "tricks", TricksBoard)
    monkeypatch.setattr(app, "COGS", (*app.COGS, TricksCog))


def everything_in(message):
    """Text, labels and ids, less the times, whose digits could pass for a card."""
    return re.sub(r"<t:\d+|\d{15,}|[0-9a-f]{64}", "", f"{message.text} {message.buttons}")


async def seated(tavern, **options):
    board = await tavern.brynja.slash("tricks", stake=10, **options)
    for player in (tavern.thrain, tavern.tom):
        await player.press(board, "Join")
    return board


async def lay(player, board, card):
    hand = await player.press(board, "My hand")
    await player.press(hand, f"Lay {card}")
    return hand


async def test_it_is_played_backed_restarted_paid_and_voided_in_its_own_words(tavern):
    players, backers = (tavern.brynja, tavern.thrain, tavern.tom), (tavern.wren, tavern.gm)
    board = await seated(tavern)
    seen = [board.text]
    await tavern.wren.fill(board, "Back Tom", stake="6")
    seen += [board.text, (await tavern.wren.press(board, "Back Brynja")).text]
    await tavern.gm.fill(board, "Back Brynja", stake="4")
    tavern.dice.load(*(card for hand in HANDS for card in hand))
    await tavern.brynja.press(board, "Start")
    back = board.buttons["Back Tom"]
    for player, card in zip(players * 2, (12, 24, 35, 71, 83, 96), strict=True):
        seen += [board.text, (await lay(player, board, card)).text]
        if card == 24:
            await tavern.restart()
            seen.append((await tavern.wren.press_stale(board, back)).text)
    assert "Tom wins 30 mina" in board.text and "Wren staked 6 and wins 10" in board.text
    seen += [board.text, (await tavern.tom.press(board, "Receipt")).text]
    seen.append((await tavern.tom.slash("history")).text)
    await tavern.gm.press(await tavern.gm.slash("gm void", match=1, reason="a dream"), "Confirm")
    assert {(await each.balance()).split(" has ")[1] for each in players + backers} == {"100 mina"}
    assert OTHER_GAMES_WORDS.findall("\n".join(seen)) == []


async def test_nobody_sees_anothers_hand_in_any_text_or_button(tavern):
    players = (tavern.brynja, tavern.thrain, tavern.tom)
    board = await seated(tavern)
    tavern.dice.load(*(card for hand in HANDS for card in hand))
    await tavern.brynja.press(board, "Start")
    held = dict(zip(players, map(set, HANDS), strict=True))
    for on_turn, card in zip(players * 2, (12, 24, 35, 71, 83), strict=False):
        for member in (*players, tavern.gm):
            shown = [await member.press(board, "My hand"), await member.slash("verify", match=1)]
            numbers = set(map(int, re.findall(r"\d+", str([*map(everything_in, [*shown, board])]))))
            assert numbers & set().union(*held.values()) == held.get(member, set())
            assert bool(shown[0].buttons) == (member is on_turn)
        await lay(on_turn, board, card)
        held[on_turn].remove(card)


async def test_a_stale_secret_button_lays_nothing_and_clocks_finish_the_match(tavern):
    board = await seated(tavern, long=True)
    await tavern.brynja.press(board, "Start")
    hand = await tavern.brynja.press(board, "My hand")
    first, second, *_ = hand.buttons.values()
    await tavern.brynja.press_stale(hand, first)
    assert (await tavern.brynja.press_stale(hand, second)).refuses("stale_press")
    await tavern.wait(3600)
    assert "wins" in board.text and board.text.split("Laid: ")[1].splitlines()[0].count(",") == 11


async def test_three_teams_stay_together_in_a_rematch(tavern):
    teams = [[tavern.add(f"{side}{place}") for place in "12"] for side in "ABC"]
    board = await teams[0][0].slash("tricks", stake=1, team_size=2)
    for side, team in enumerate(teams, 1):
        for player in team[side == 1 :]:
            await player.press(board, f"Join Side {side}")
    await teams[0][0].press(board, "Start")
    await tavern.wait(3600)
    for player in (*teams[2], *teams[0], *teams[1]):
        rematch = await player.press(board, "Play again")
    assert re.findall(r"\(2 of 2\): (.*)", rematch.text) == ["C1, C2", "A1, A2", "B1, B2"]


def test_shared_code_has_no_games_words():
    package = Path(bot.__file__).parent
    shared = [
        file
        for folder in ("engine", "store", "ui/boards", "ui/delivery", "wording")
        for file in (package / folder).rglob("*.*")
        if file.suffix in (".py", ".toml") and file.stem not in BUILT_IN and file.stem != "__init__"
    ]
    found = {file.name: OTHER_GAMES_WORDS.findall(file.read_text("utf-8")) for file in shared}
    assert len(shared) > 50
    assert {name: words for name, words in found.items() if set(words) - {"both sides"}} == {}
