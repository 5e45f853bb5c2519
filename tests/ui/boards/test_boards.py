"""Boards at their largest still fit Discord, and pictures show what was rolled."""

import math
from dataclasses import replace

import pytest

from bot.engine.admin import settings
from bot.engine.matches import lobby
from bot.engine.matches.create import LONGEST_CAPTION
from bot.engine.matches.refereeing import RULING
from bot.engine.people import characters
from bot.games import BUILT_IN
from bot.games.darts import ring_of
from bot.ui.boards import frame, voice
from bot.ui.boards.games import game_board
from bot.ui.card import length
from bot.ui.cards import dice_cards
from bot.ui.narration import Narrator
from bot.ui.pictures import canvas, darts
from bot.ui.stories.story_card import pages, story_card
from tests.support.components import buttons_of, text_of, walk
from tests.support.dice import reds
from tests.support.inn import BRYNJA, GM, THRAIN, guest

NARRATOR = Narrator()


def checked(card):
    components = card.as_new()["view"].to_components()
    parts = list(walk(components))
    assert len(parts) <= 40 and length(text_of(components).replace("\n", " ")) <= 4000 + len(parts)
    assert card.room >= 0 and all(len(data) < 100_000 for data in card.files.values())
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(ids) == len(set(ids)) and all(len(each) <= 100 for each in ids)
    assert all(len(label) <= 80 for label in buttons_of(components))
    assert all(item["description"] for part in parts for item in part.get("items", ()))
    return text_of(components)


def shown(match):
    checked(frame.render(match, NARRATOR))
    board = game_board(match.game)
    assert voice.of_match(match, frame.play_of(match, board), NARRATOR), "every event has a line"
    return checked(frame.render(match, NARRATOR, pictures=False))


async def rich_and_wordy(inn, count):
    users = [guest(number) for number in range(count)]
    for number, user in enumerate(users):
        await inn.act(user, characters.create, "*🐉"[number % 2] * 64, b"portrait")
        await inn.give(user, 9_999_999_000.25)
    return users


@pytest.mark.parametrize("name", BUILT_IN)
async def test_the_fullest_table_fits_at_every_step(inn, name):
    game, stake = BUILT_IN[name], 9_999_998_999
    await inn.act(GM, settings.set_up, {"dealer_name": "_" * 64, "dealer_portrait": b"x"}, None)
    await inn.set(
        dealer_pace_seconds=2,
        craps__point_rolls=20,
        **{f"{name}__max_stake": stake} if game.has_bank else {},
    )
    users = await rich_and_wordy(inn, game.seats[-1] * game.largest_team)
    seats = {"seats": game.seats[-1], "team_size": game.largest_team}
    match = await inn.open(users[0], name, stake, **seats, caption="*" * LONGEST_CAPTION)
    for user in users[1:]:
        shown(match)
        match = await inn.act(user, lobby.join, match.number, None, stake)
    match = match if match.view else await inn.act(users[0], lobby.start, match.number)
    while match.is_open:
        shown(match)
        match = await (
            inn.agree(GM, RULING, match.number, "0") if game.has_referee else inn.run_out(match)
        )
    assert all(shown(match).count(f"<@{user.id}>") for user in users)
    await inn.void(match)
    assert "Voided" in shown(await inn.view_match(match))


@pytest.mark.slow
async def test_100_replays_and_200_backers_fit_and_the_receipt_lists_every_payout(inn):
    match = await inn.duel()
    for number, user in enumerate(await rich_and_wordy(inn, 200)):
        match = await inn.back(user, match.number, number % 2, 1 + number)
    assert "from 100 backers" in shown(match)
    for swords in [4] * 100 + [3] * 7:
        inn.dice.load(*reds(2))
        await inn.move(BRYNJA, match, swords)
        match = await inn.move(THRAIN, match, 4)
    assert "100 replays" in shown(match) and "197 more, all listed under Receipt" in shown(match)
    proof = await inn.proof(match.number)
    card = dice_cards.receipt_card(proof)
    checked(card)
    assert card.files["payouts-1.txt"].decode().count("· purse") == 202
    assert "".join(pages(proof)).count("· purse") == 202
    checked(story_card(proof, len(pages(proof))))


async def test_a_splendarr_board_is_the_same_to_the_byte_whatever_was_laid(inn):
    cards = []
    for swords in (0, 7):
        match = await inn.move(BRYNJA, await inn.duel(), swords)
        cards.append(
            frame.render(replace(match, subject=match.subject._replace(number=1)), NARRATOR)
        )
    assert cards[0].files == cards[1].files
    assert len({str(card.as_new()["view"].to_components()) for card in cards}) == 1


def test_each_dart_lands_in_the_ring_that_was_rolled():
    for face in range(1, 21):
        inner, outer = darts.EDGES[ring_of(face).points]
        for place in range(8):
            assert inner < math.dist(darts.landing(face, place, face), darts.CENTRE) < outer


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Thráin", "Thráin"),
        ("Wren 🌙", "Wren"),
        ("Sigrún of the Deep Hal…", "Sigrún of the Deep Hal..."),
        ("D’Arcy", "D'Arcy"),
        ("𝕭𝖗𝖞𝖓𝖏𝖆", "Brynja"),
        ("Nguyễn", "Nguyen"),
        ("Ярослав", "Seat 1"),
        ("🌙", "Seat 1"),
    ],
)
def test_a_picture_letters_as_much_of_a_name_as_its_font_can(name, drawn):
    assert canvas.label(name, "Seat 1", 30, 500) == drawn
