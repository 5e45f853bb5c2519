"""The boards, stories and rules of a server's own games."""

import random
import re

import pytest

from bot.engine.matches import lobby
from bot.games.game import DEALER, Options, Setup
from bot.games.own.book import BOOK
from bot.games.own.reading import read_card
from bot.ui.boards import frame, table
from bot.ui.boards.games import BOARDS, game_board
from bot.ui.boards.games.own import words
from bot.ui.boards.games.own.base import LONGEST_RULES
from bot.ui.card import length
from bot.ui.names import Namesake, bold
from bot.ui.narration import Narrator
from bot.ui.stories.move import Move
from bot.ui.stories.telling import TELLERS
from tests.support.boards import seated, words_on
from tests.support.cards import game_of, put
from tests.support.components import text_of
from tests.support.dice import Dice
from tests.support.inn import BRYNJA, THRAIN, guest
from tests.support.random_cards import random_card
from tests.support.tables import Standing

NARRATOR = Narrator()


def rules_of(text):
    return game_board(game_of(read_card(text))).how_to_play(None)


def story_of(text, seats, roll, choose, names="ABCDEFGH"):
    """Play a card with no engine, and tell it as a preview does."""
    game, sides, lines = game_of(read_card(text)), [*names[:seats]], []
    bets = tuple(game.bets[seat % len(game.bets)] for seat in range(seats))
    state = game.start(None, Options(), Setup(seats, None, True, len, bets))
    while not game.outcomes(state):
        seat, before = game.on_turn(state, seats)[0], state
        state = game.play(state, seat, choose(game.moves(state, seat)), roll)
        who = "Dealer" if seat == DEALER else sides[seat]
        lines += TELLERS[game.family](Move(game, who, seat, before, state, sides, {}, False))
    return lines


@pytest.mark.parametrize(
    ("card", "faces", "story"),
    [
        (
            "Over and Under",
            (3, 4),
            "Dealer throws 3 + 4 = 7. Seven: a total of 7 pays 5x. "
            "Under loses: it needed a total of 2 to 6.",
        ),
        (
            "Beat the Barkeep",
            (6, 5, 1, 2),
            "Dealer throws 6 + 5 = 11 for the guests. Dealer throws 1 + 2 = 3 against them. "
            "A higher total than the dealer's pays 2x.",
        ),
        (
            "Arm Wrestling",
            (9, 9, 12, 3, 1, 2, 7, 7, 15, 10),
            "A throws 9. B throws 9. Round 1 is level, and goes to nobody. "
            "A throws 12. B throws 3. Round 2 goes to A. A throws 1. B throws 2. "
            "Round 3 goes to B. Tie-break: A and B are level. The highest d20 wins. "
            "A throws 7 in the tie-break. B throws 7 in the tie-break. "
            "Tie-break: A and B are level again. The highest d20 wins. "
            "A throws 15 in the tie-break. B throws 10 in the tie-break. "
            "A takes the tie-break: 15 beats 10.",
        ),
        (
            "Bones",
            (2, 6, 6, 6, 3, 6, 6, 5, 5),
            "Dealer rolls for order: B goes first. B rolls 6, 6 and 6, for 18. "
            "B rolls 3, for 21, and stands. A rolls 6, 6 and 5, for 17. A rolls 5, for 22, bust. "
            "B has the highest score: 21 against 0.",
        ),
        (
            "Fifteen",
            (6, 6, 5, 6, 4, 4, 3, 6, 5),
            "A rolls 6 and 6, for 12. B rolls 5 and 6, for 11. Dealer rolls 4 and 4, for 8. "
            "A rolls 3, for 15, and stands. B rolls 6, for 17, bust. Dealer rolls 5, for 13.",
        ),
        (
            "Deathroll",
            (1, 40, 1),
            "Dealer rolls for order: A goes first. A throws 40 on a d1000. "
            "B throws 1 on a d40, and is out. A is the last one in.",
        ),
        (
            "Last One Upright",
            (3, 4, 5, 5, 7, 8),
            "A throws 3. B throws 4. A loses a life. A throws 5. B throws 5. B loses a life. "
            "A is out. B is the last one in.",
        ),
    ],
)
def test_a_story_needs_nothing_but_its_moves(card, faces, story):
    told = story_of(BOOK[card], 2, Dice(*faces), lambda moves: moves[0])
    assert " ".join(told).replace("**", "") == story


@pytest.mark.parametrize("seed", range(4))
def test_any_cards_rules_and_story_keep_within_their_lengths(seed):
    chance = random.Random(seed)
    names = [bold(Namesake.of("*" * 32, 10**19 + seat)) for seat in range(8)]
    for _ in range(12):
        text = random_card(chance)
        game = game_of(read_card(text))
        board = game_board(game)
        assert length(board.how_to_play(None)) <= LONGEST_RULES, text
        assert length(board.fine_print(None)) < 3000 and length(board.in_brief()) < 200, text
        told = story_of(text, game.seats[-1], Dice(seed=seed), chance.choice, names)
        assert max(map(length, told)) < 600, text


def test_rules_open_with_the_story_as_text_and_sum_up_a_bet_on_each_face():
    rules = rules_of(BOOK["Crown and Anchor"].replace("about: ", "about: *@all* "))
    assert rules.startswith("*\\*\\@all\\* Sailors")
    assert rules.endswith(
        "- **A face of your choice**: any die showing it pays 2x; 2 or more dice showing it "
        "pays 3x; all 3 dice showing it pays 4x.\n- Anything else loses."
    )


@pytest.mark.parametrize(("faces", "has_run"), [("1, 2, 3, 7", True), ("2, 4, 6, 8", False)])
def test_rules_rank_a_run_only_where_the_dice_can_make_one(faces, has_run):
    rules = rules_of(f"name: X\nkind: contest\ndice: 3d4\nfaces: {faces}\nwinner: best hand")
    assert ("a run" in rules) == has_run


def test_a_reroll_that_changes_nothing_is_not_told_as_standing():
    card = "name: X\nkind: contest\ndice: d6\nrerolls: 1"
    told = story_of(card, 2, Dice(1, 4, 4, 2, 3), lambda moves: moves[-1])
    assert told[2] == "A stays on **4**." and told[4] == "B rerolls, and has **3**."


def test_rules_that_would_run_on_leave_the_rest_to_the_card():
    bets = "".join(
        f"\nbet B{n}: 1 showing 1 pays 2, 2 showing 2 pays 3, odd pays 4" for n in range(25)
    )
    rules = rules_of(f"name: Long\nkind: house\ndice: 3d6{bets}")
    assert length(rules) <= LONGEST_RULES and rules.endswith("Its card has the rest.")


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("7 or 11 pays 3 to 2", "A total of 7 or 11 pays 2.5x."),
        ("8+ or pair pays 10", "A total of 8 or more, or a pair pays 10x."),
        (
            "odd pays 1, 2 showing 6 pays 30",
            "An odd total returns the stake; both dice showing 6 pays 30x.",
        ),
    ],
)
def test_a_bet_is_a_sentence(line, sentence):
    card = read_card(f"name: X\nkind: house\ndice: 2d6\nbet: {line}")
    assert words.bet(card.dice, card.bets[0]) == sentence


def test_no_own_game_has_a_built_in_games_emoji():
    emojis = {True: set(), False: set()}
    for board in BOARDS.values():
        emojis[".own." in board.__module__].add(board.emoji)
    assert emojis[True] and emojis[True].isdisjoint(emojis[False])


async def test_against_the_house_a_rounds_result_comes_before_its_next_throw(inn):
    name = await put(inn, read_card(BOOK["Arm Wrestling"]))
    inn.dice.load(3, 8, 14)
    match = await inn.open(BRYNJA, name, 5)
    match = await inn.move(BRYNJA, await inn.act(BRYNJA, lobby.play_dealer, match.number), "throw")
    assert (
        "Brynja throws 8.\nRound 1 goes to Brynja.\nThe dealer throws 14.\n"
        "Round 2 of 3 · To beat: 14"
    ) in words_on(match)


async def test_a_rerolls_menu_has_each_die_of_the_hand(inn):
    inn.dice.load(1, 5, 5, 1, 6, 2)
    match = await seated(inn, await put(inn, read_card(BOOK["Poker Dice"])), [BRYNJA, THRAIN])
    assert game_board(match.game).picker(match) is None
    match = await inn.move(BRYNJA, match, "throw")
    labels = game_board(match.game).picker(match).labels
    assert labels == ["Die 1: King", "Die 2: King", "Die 3: Nine", "Die 4: Ace", "Die 5: Ten"]
    assert "a pair (King)" in words_on(match) and "2 rerolls left" in words_on(match)


async def test_a_face_that_the_font_lacks_has_its_number_beneath_the_picture(inn):
    card = read_card("name: X\nkind: contest\ndice: 2d3\nfaces: 👑, Wyrm, 龍")
    match = await seated(inn, await put(inn, card), [BRYNJA, THRAIN])
    inn.dice.load(3, 2)
    assert "-# 龍 (#3)\n" in words_on(await inn.move(BRYNJA, match, "throw"), pictures=True)


async def test_a_voided_board_promises_nothing_more(inn):
    match = await seated(inn, await put(inn, read_card(BOOK["Round the Well"])), [BRYNJA, THRAIN])
    assert "First to 40" in words_on(match)
    await inn.void(match)
    assert "First to 40" not in words_on(await inn.view_match(match))


@pytest.mark.parametrize(
    "lines",
    [
        "kind: house\nbet Rude: pair pays 2\nbet each face: 1 showing pays 2",
        "kind: contest\nrerolls: 1",
        "kind: race\nwins: 2 showing rude1",
    ],
)
async def test_without_names_no_word_of_the_card_shows(inn, lines):
    card = read_card(f"name: Rude\nabout: Rude\ndice: 2d2\nfaces: Rude1, Rude2\n{lines}")
    name, bet = await put(inn, card), "Rude" if "house" in lines else None
    match, cards = await inn.open(BRYNJA, name, 5, seats=2, bet=bet), []
    match = await inn.act(THRAIN, lobby.join, match.number, None, 5, bet)
    match = match if match.view else await inn.act(BRYNJA, lobby.start, match.number)
    while True:
        cards += [
            frame.render(match, NARRATOR, pictures=each, names=False) for each in (True, False)
        ]
        if not match.is_open:
            break
        seat = match.on_turn[0]
        match = await inn.move(
            (BRYNJA, THRAIN)[seat], match, "throw" if "throw" in match.moves[seat] else "stand"
        )
    shown = await (await Standing(inn, name).open()).shown()
    for card in [*cards, table.render(shown, NARRATOR, names=False)]:
        sent = str(card.as_new()["view"].to_components())
        assert "rude" not in re.sub(r"'custom_id': '.*?'", "", sent).lower()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
async def test_any_card_is_drawn_at_every_stage_with_a_line_from_the_dealer(inn, seed):
    chance, users = random.Random(seed), [guest(number) for number in range(8)]
    for number in range(10):
        text = re.sub("name: .*", f"name: Game {number}", random_card(chance), count=1)
        text = re.sub("\nstakes: .*", "", text)
        game = game_of(card := read_card(text))
        seats, bet = chance.choice(game.seats), chance.choice(game.bets) or None
        match = await inn.open(users[0], await put(inn, card), 5, seats=seats, bet=bet)
        for user in users[1:seats]:
            match = await inn.act(user, lobby.join, match.number, None, 5, bet)
        match = match if match.view else await inn.act(users[0], lobby.start, match.number)
        for moves in range(2000):
            if moves < 20 or not match.is_open:
                play = game_board(game).describe(match)
                assert NARRATOR._find("own", play.event), text
                assert text_of(frame.render(match, NARRATOR).as_new()["view"].to_components())
            if not match.is_open:
                break
            seat = chance.choice(match.on_turn)
            match = await inn.move(users[seat], match, chance.choice(match.moves[seat]))
        assert 0 < length(game_board(game).in_a_line(match)) < 600
