"""A tournament's board says the truth, about everybody, within Discord's limits."""

from dataclasses import replace

import pytest

from bot.games.bracket import Bracket
from bot.money import Currency
from bot.store.records.matches import Status
from bot.store.records.people import Person
from bot.ui.boards import tournament
from bot.ui.card import length
from tests.support.components import read_aloud, text_of, walk
from tests.support.inn import GM, guest
from tests.support.tournaments import Cup, played

AWKWARD = {
    "markdown": lambda at: f"{'*_' * 7}{at:02}{'~|' * 8}",
    "emoji": lambda at: f"{'🐉' * 15}{at:02}{'🐉' * 15}",
    "right to left": lambda at: f"{'ש*' * 15}{at:02}",
    "all alike": lambda at: "*🐉" * 16,
}


@pytest.fixture
async def field(inn):
    """Makes the view of a tournament that these have entered, drawn in order."""
    lobby = await (await Cup.open(inn, split="60/30/10")).shown()

    def started(names):
        people = {at: Person(name, guest(at).id, at + 1) for at, name in enumerate(names)}
        bracket = Bracket([*people])
        return replace(lobby, entrants=people, bracket=bracket, status=Status.PLAYING, pot=7500)

    return started


def parts(shown, **options):
    return tournament.render(shown, **options).as_new()["view"].to_components()


def words(shown, **options):
    return text_of(parts(shown, **options)).replace("**", "")


def options_of(shown):
    return [it["label"] for each in walk(parts(shown)) for it in each.get("options", [])]


async def test_the_lobby_gives_the_terms_and_what_the_split_would_pay(inn):
    await inn.give(GM, 25)
    cup = await Cup.open(inn, 2, "darts", fee=10, prize=2500, split="60/30/10")
    assert "Waiting for 1 more entrant. Unless started, it lapses <t:" in words(await cup.shown())
    for number in (2, 3, 4):
        await cup.enter(guest(number))
    text = words(await cup.shown())
    for said in ("Darts · live", "10 mina to enter", "75 mina", "🥇 45 🥈 22.5 🥉 3.75 🥉 3.75"):
        assert said in text
    assert "5 of 16 entered\nGuest 0 · Guest 1" in text
    await cup.cancel()
    assert "called it off.\nEverything in the pot has gone back" in words(await cup.shown())


async def test_in_words_it_has_every_bout_bye_and_forfeit(field):
    shown = field(["Ann", "Bo", "Cy", "Di", "Ed"])
    shown = replace(shown, bracket=Bracket(range(5), {5: 4}, [2]))
    assert words(shown, pictures=False).replace("-# ", "").splitlines()[2:] == [
        "⚔️ Semi-final, open now",
        "Ann v Ed",
        "Quarter-finals",
        "Ed beat Di",
        "Byes for Ann, Bo and Cy",
        "Semi-finals",
        "Bo beat Cy by forfeit",
        "Final",
        "Bo waits",
    ]


async def test_the_ending_crowns_the_champion_in_the_servers_currency(field):
    shown = replace(field(["Ann", "Bo", "Cy"]), currency=Currency("groat", "groats"))
    text = read_aloud(parts(played(shown, 2))).replace("**", "")
    assert text.startswith("## 👑 Ann wins")
    assert "🥇 Ann takes 45 groats\n🥈 Cy takes 22.5 groats" in text
    assert "Final.\nAnn beat Cy." in text


@pytest.mark.parametrize("kind", AWKWARD)
async def test_the_largest_field_is_told_whole_within_discords_limits(field, kind):
    shown = replace(field(map(AWKWARD[kind], range(64))), name="*" * 48)
    over = played(shown, 63)
    lobby = replace(shown, bracket=None, status=Status.LOBBY)
    for each, pictures in ((lobby, True), (shown, True), (over, True), (over, False)):
        components = parts(each, pictures=pictures)
        assert length(text_of(components)) <= 4000
        assert len([*walk(components)]) <= 40
    assert text_of(components).count(" beat ") == 63
    labels = options_of(shown)
    assert len({name for each in labels for name in each.split(" · ")[0].split(" v ")}) == 64
    assert max(map(len, labels)) <= 100


async def test_the_key_names_namesakes_and_whoever_the_picture_numbers(field):
    shown = field(["Wren", "李小龍", "No. 2", "Wren"])
    key = f"Wren A (<@{guest(0).id}>) · 2 李小龍 · 3 No. 2 · Wren B (<@{guest(3).id}>)"
    assert key in words(shown)
    assert options_of(shown)[0] == "Wren A v Wren B · semi-final"


async def test_without_names_nothing_depends_on_what_users_typed(field):
    def card(word):
        shown = field([f"{word} {letter}" for letter in "abc"])
        shown = replace(played(shown, 2), name=word, currency=Currency(word, word))
        return parts(shown, names=False), tournament.render(shown, names=False).files

    assert card("Rude") == card("Worse")


async def test_names_stay_text_where_alt_text_replaces_the_picture(field):
    card = tournament.render(field(["[a](https://b.c)", "<@1>", "||c||", "Di"])).without_pictures()
    text = text_of(card.as_new()["view"].to_components())
    assert not any(markup in text for markup in ("[a](", "<@1>", "||"))
