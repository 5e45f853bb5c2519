"""Every result can be worked out again from the story alone, by rules written afresh here."""

import random
import re
import shutil
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from bot.engine.matches import lobby, moves
from bot.engine.matches.scene import SceneLine
from bot.engine.matches.view import view_match
from bot.engine.moving_in import cast
from bot.engine.tables import opening
from bot.games import BUILT_IN
from bot.games.game import AT_ANY_TIME, DEALER
from bot.games.splendarr import SplendarrOptions
from bot.ui.card import length
from bot.ui.stories import scene_lines
from bot.ui.stories.story_card import pages
from tests.support.dice import reds, stones, toss, totals
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, WREN, Inn
from tests.support.tables import Standing

FIXTURES = Path(__file__).parents[2] / "fixtures"
USERS = {user.id: user for user in (BRYNJA, THRAIN, TOM, WREN)}


async def story(inn, number, server=SERVER):
    return "\n".join(pages(await inn.proof(number, server))).replace("**", "")


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def craps_winners(text, names):
    first, *rest = (int(a) + int(b) for a, b in re.findall(r"(\d)\+(\d) =", text))
    return set(names) if (rest[-1] == first if rest else first in (7, 11)) else set()


def blackjack_winners(text, names):
    hands = defaultdict(list)
    for line in re.findall(r"^- (.*)", text, re.MULTILINE):
        name = next((name for name in names if line.startswith(name)), "dealer")
        hands[name] += [] if "stands" in line else numbers(line.partition(":")[0])
    rank = {
        name: (sum(cards), len(cards) == 2 and sum(cards) == 21) for name, cards in hands.items()
    }
    dealer = rank["dealer"] if rank["dealer"][0] <= 21 else (0, False)
    return {name for name in names if dealer < rank[name] and rank[name][0] <= 21}


def darts_winners(text, names):
    def mark(name):
        faces = [int(face) for face in re.findall(rf"{name}.* throws (\d+)", text)]
        points = [(face > 1) + (face > 9) + (face > 15) + 2 * (face == 20) for face in faces[:3]]
        assert f"for {sum(points)}." in text
        return sum(points), faces[3:]

    return {max(names, key=mark)}


def splendarr_winners(text, names):
    won = Counter()
    for attempt in re.split(r"(?=laid \d)", text)[1:]:
        swords = numbers(attempt)[:2]
        drawn = re.findall(r"red|black|white", " ".join(re.findall(r"draws ([a-z, ]+):", attempt)))
        assert len(drawn) == 7
        if "white" in drawn:
            marks = numbers(re.findall(r"falls (.*?) in swords", attempt)[-1])[-2:]
        else:
            marks = [7 - each if each >= drawn.count("red") else -1 for each in swords]
        if marks[0] != marks[1]:
            won[names[marks[1] > marks[0]]] += 1
            assert f"{won[names[0]]}–{won[names[1]]}" in attempt
    assert won.total() == 7
    return {won.most_common(1)[0][0]}


WINNERS = {
    "craps": craps_winners,
    "blackjack": blackjack_winners,
    "darts": darts_winners,
    "splendarr": splendarr_winners,
}


@pytest.mark.parametrize("dealer", [None, WREN])
@pytest.mark.parametrize("game", WINNERS)
async def test_the_winners_follow_from_the_story(inn, game, dealer):
    chance, seats = random.Random(f"{game} {dealer}"), min(3, BUILT_IN[game].seats[-1])
    for number in range(3 if game == "splendarr" else 12):
        await inn.set(blackjack__dealer_shows=["one", "both"][number % 2])
        if dealer:
            await inn.act(GM, opening.open_table, game, "standard", None, dealer)
        match = await inn.open(BRYNJA, game, 5, seats=seats)
        for user in (THRAIN, TOM)[: seats - 1]:
            match = await inn.act(user, lobby.join, match.number)
        if match.status == "lobby":
            match = await inn.act(BRYNJA, lobby.start, match.number)
        while match.is_open:
            seat = chance.choice([each for each in match.on_turn if each in match.moves])
            if seat in match.away or chance.random() < 0.05:
                match = await inn.run_out(match)
                continue
            person = match.dealer if seat == DEALER else match.at(seat)[0].person
            move = chance.choice([each for each in match.moves[seat] if each not in AT_ANY_TIME])
            match = await inn.move(USERS[person.user_id], match, move)
        text, names = await story(inn, match.number), [p.person.name for p in match.players]
        winners = {place.person.name for place in match.players if place.result == "won"}
        assert WINNERS[game](text, names) == winners, text


async def test_an_open_matchs_story_is_the_same_whatever_is_hidden(inn):
    await inn.set(blackjack__dealer_shows="one")
    told = set()
    for secret in (2, 6):
        duel = await inn.move(BRYNJA, await inn.duel(), secret)
        inn.dice.load(5, 5, 9, secret)
        hand = await inn.open(TOM, "blackjack", 5)
        told.add((await story(inn, duel.number), await story(inn, hand.number)))
    ((duel, hand),) = told
    assert "Brynja is ready" in duel and "9 and one face down" in hand


async def test_it_tells_of_clocks_tosses_concessions_and_voids(inn):
    match = await inn.duel(options=SplendarrOptions(one_by_one=True))
    inn.dice.load(*stones("wrrbbbb"), *toss(3, 3, 5, 2), *reds(3))
    match = await inn.run_out(await inn.move(BRYNJA, match, 3))
    await inn.act(THRAIN, moves.concede, match.number)
    await inn.void(match)
    text = await story(inn, match.number)
    for words in (
        "Brynja laid 3 swords, and Thráin (by the clock) 4.",
        "falls 3–3, then 5–2 in swords",
        "Thráin concedes",
        "wins 20 mina",
    ):
        assert words in text, text
    assert "is ready" not in text
    assert text.startswith(f"Voided by a GM (<@{GM.id}>): “a retcon”. Its wins and losses were")
    await inn.forget(GM)
    assert (await story(inn, match.number)).startswith("Voided by a GM. Its wins")


async def test_it_gives_each_backers_side_while_open_and_afterwards(inn):
    match = await inn.duel(start=False)
    for user, seat in ((TOM, 1), (WREN, 0)):
        await inn.back(user, match.number, seat, 3)
    assert "Tom backs Thráin with 3 mina.\nWren backs Brynja" in await story(inn, match.number)
    await inn.idle_to_the_end(await inn.act(BRYNJA, lobby.start, match.number))
    text = await story(inn, match.number)
    assert "Tom, backing Thráin, " in text and "Wren, backing Brynja, " in text


async def test_a_dealer_whose_shift_ended_keeps_their_name_and_their_clock(inn):
    table = await Standing(inn).deal(WREN)
    inn.dice.load(*totals(4, 5, 6, 8))
    await table.bet(TOM)
    await table.call(WREN)
    await inn.run_out((await table.shown()).in_hand)
    await table.leave(WREN)
    await inn.idle_to_the_end((await table.shown()).latest)

    async def rollers():
        return re.findall(r"^- (.*) rolls", await story(inn, 1), re.MULTILINE)

    assert await rollers() == ["Wren", "Wren (by the clock)", "The dealer"]
    await inn.sql("UPDATE journal SET dealer_id = NULL")  # as it was played before release 3
    assert await rollers() == [f"The dealer (<@{WREN.id}>)", "The dealer"]


async def test_a_long_line_by_post_loses_its_middle(inn):
    inn.dice.load(*reds(7) * 40, *reds(3) * 7)
    match = await inn.duel(pace="posts")
    while match.is_open:
        await inn.move(BRYNJA, match, 3)
        match = await inn.move(THRAIN, match, 2)
    proof = await inn.proof(match.number)
    text = scene_lines.text_of(SceneLine(proof.view, proof.turns, ()))
    first, *_, ending, money = text.replace("**", "").splitlines()
    assert 1800 < length(text) <= 2000 and "lines left out" in text
    assert first.startswith("Splendarr #1: Brynja laid 3") and "+10" in money
    assert ending == "Brynja reaches the treasure."


async def test_a_journal_that_disagrees_with_its_match_is_not_told(inn):
    inn.dice.load(*totals(7))
    await inn.open(TOM, "craps", 5)
    await inn.sql("UPDATE journal SET dice = '[[6,1],[6,1]]'")
    text = await story(inn, 1)
    assert "cannot be read" in text and "wins 7.5 mina" in text


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(FIXTURES.rglob("*.db")))
async def test_every_match_of_a_release_has_a_story(tmp_path, path):
    async with Inn(str(shutil.copy(path, tmp_path))) as inn:
        for server, number, moves_played in await inn.sql(
            "SELECT server_id, number, moves_played FROM matches"
        ):
            text = await story(inn, number, server)
            assert "cannot be read" not in text and ("\n- " in text) == bool(moves_played), text
            match = await inn.engine.read(server, view_match, number)
            assert match.players[0].person.name[:10] in text.replace("\\", "")


async def test_a_story_is_the_same_after_its_characters_are_given_away(inn):
    await inn.act(GM, opening.open_table, "splendarr", dealer=GM)
    match = await inn.open(BRYNJA, "splendarr", 5, team_size=2)
    for user in (THRAIN, TOM, WREN):
        await inn.act(user, lobby.join, match.number)
    match = await inn.act(BRYNJA, lobby.start, match.number)
    for user in (THRAIN, TOM):
        match = await inn.move(user, match, 3)
    match = await inn.move(GM, match, match.moves[DEALER][0])
    await inn.idle_to_the_end(await inn.act(THRAIN, moves.concede, match.number))
    await inn.act(GM, opening.close_table, "splendarr", None)
    told = await story(inn, match.number)
    assert "(Thráin)" in told and "Keeper draws" in told
    await inn.act(GM, cast.give, "Thráin", WREN, THRAIN)
    await inn.act(GM, cast.give, "Brynja", THRAIN, BRYNJA)
    await inn.act(GM, cast.give, "Keeper", TOM, GM)
    assert await story(inn, match.number) == told
