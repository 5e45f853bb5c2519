"""Any card that is accepted is safe: it ends, pays what it says, and fits Discord."""

import random

import pytest

from bot.engine.admin import own_games
from bot.engine.matches import lobby, offers
from bot.engine.matches.results import Result
from bot.engine.matches.scene import SceneLine
from bot.engine.tables import betting
from bot.games.game import DEALER
from bot.games.own.reading import read_card
from bot.money import Currency
from bot.settings.house_rules import HouseRules
from bot.ui.boards import frame, table
from bot.ui.card import length
from bot.ui.cards import guide_cards, own_game_cards
from bot.ui.narration import Narrator
from bot.ui.stories import result_lines, scene_lines
from bot.ui.stories.sample import sample_game
from bot.ui.stories.story_card import pages, story_card
from tests.support.cards import add, game_of
from tests.support.components import walk
from tests.support.inn import CHANNEL, GM, Inn, guest
from tests.support.random_cards import random_card
from tests.support.tables import Standing
from tests.support.wire import bodies

NARRATOR = Narrator()
*GUESTS, BANKER, BACKER = (guest(n)._replace(name=f"{n}{'_*' * 31}") for n in range(10))
MOST_PRESSES = 40  # and then the clock plays, which is far quicker


def check(card):
    parts = card.as_new()["view"].to_components()
    files = [{"filename": name} for name in card.files]
    message = {"content": "", "embeds": [], "flags": bodies.COMPONENTS_V2}
    bodies.check_message(message | {"components": parts, "attachments": files})
    text = "".join(each.get("content", "") for each in walk(parts))
    assert length(text) <= 4000
    return text


async def at_a_table(inn, game, users, chance):
    standing = await Standing(inn, game.name).bank(BANKER)
    check(table.render(shown := await standing.shown(), NARRATOR))
    for user in users:
        stake, place = shown.stakes.limits[0], chance.randrange(len(game.bets))
        await inn.act(user, betting.bet, standing.number, stake, await standing.seen(), place)
    await inn.check_books()  # which include the bank's cover
    await standing.call(users[0])
    check(table.render(shown := await standing.shown(), NARRATOR))
    return shown.latest


async def for_a_pot(inn, game, users, chance):
    match = await inn.open(users[0], game.name, chance.choice([0, 7]), seats=len(users))
    for user in users[1:]:
        match = await inn.act(user, lobby.join, match.number)
    return await inn.back(BACKER, match.number, 0, 3)


async def play_one(inn, chance):
    text = random_card(chance)
    game = game_of(card := read_card(text))
    if game.has_bank and card.stakes and card.stakes[0] > 1000:
        return
    asked = await inn.ask(GM, own_games.ADDING, text, game.definition)
    result = sample_game(asked.plan.game, asked.plan.rules)[-1]
    assert result in check(own_game_cards.preview(asked, Currency()))
    offer = await inn.read(offers.offer_at, CHANNEL, await add(inn, text))
    check(guide_cards.rules_card(offer, HouseRules()))
    check(guide_cards.fine_print_card(offer))

    users = GUESTS[: chance.choice([game.seats[0], game.seats[-1]])]
    match = await (at_a_table if game.has_bank else for_a_pot)(inn, offer.game, users, chance)
    for _ in range(MOST_PRESSES):
        if seats := [seat for seat in match.on_turn if seat != DEALER]:
            seat = chance.choice(seats)
            match = await inn.move(users[seat], match, chance.choice(match.moves[seat]))
            if chance.random() < 0.1:
                check(frame.render(match, NARRATOR, pictures=chance.random() < 0.5))
    match = await inn.idle_to_the_end(match)
    assert match.status == "finished"
    check(guide_cards.match_rules_card(match, has_card=True))
    for options in ({}, {"pictures": False}, {"names": False}):
        check(frame.render(match, NARRATOR, **options))
    proof = await inn.proof(match.number)
    assert proof.turns and not proof.receipt.fault()
    for page in (1, len(pages(proof))):
        check(story_card(proof, page))
    called = tuple(user.id for user in (*users, BACKER))
    assert length(scene_lines.text_of(SceneLine(match, proof.turns, called))) <= 2000
    assert length(result_lines.text_of(Result(match, proof.turns, called))) <= 2000
    check(own_game_cards.removed(await inn.agree(GM, own_games.REMOVING, offer.game.name)))


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 7))]
)
async def test_random_cards_are_played_to_the_end(address, seed):
    chance = random.Random(seed)
    async with Inn(address, scripted=False) as inn:
        for user in (*GUESTS, BACKER):
            await inn.give(user, 100_000)
        await inn.give(BANKER, 10**9)
        for _ in range(40 if seed else 8):
            await play_one(inn, chance)
        await inn.check_books()
