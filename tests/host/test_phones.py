"""Everything fits a phone's screen."""

import os
import re
import sys
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bot.games import BUILT_IN
from tests.support.browser import visiting
from tests.support.gallery import ROOMS

pytestmark = pytest.mark.slow

SCREEN = {"width": 390, "height": 700}
SENDER = 58  # "Brynja used /craps" and the bot's name, which a run of messages shows only once
DEMO = [sys.executable, "-m", "bot", "demo", "--no-browser"]
GALLERY = [sys.executable, "-m", "tests.support.gallery"]
MEASURE = """async messages => {
    const images = messages.flatMap(message => [...message.querySelectorAll("img[src]")]);
    await Promise.all(images.map(image => (image.loading = "eager", image.decode())));
    const size = each => parseFloat(getComputedStyle(each).fontSize);
    return messages.map(message => {
        const card = message.querySelector(".component-container");
        const top = card.getBoundingClientRect().top;
        const texts = [...card.querySelectorAll(".text-display *")];
        const largest = Math.max(...texts.map(size));
        return {
            height: message.getBoundingClientRect().bottom - top,
            match: card.innerText.match(/#\\d+/)?.[0],
            has_picture: !!card.querySelector(".gallery-image"),
            largest: texts.filter(each => size(each) == largest).map(each => each.innerText),
            buttons: [...message.querySelectorAll(".component-button")].map(each => {
                const box = each.getBoundingClientRect();
                return {label: each.innerText, is_dead: each.disabled, left: box.left,
                    right: box.right, top: box.top - top, bottom: box.bottom - top};
            }),
        };
    });
}"""
VARIANTS = [
    "--short-names",
    "--two-word-names",
    "--longest-names --long-currency",
    "--no-pictures",
    "--no-pictures --longest-names",
]
ENDINGS = re.compile(r"(over|won|lost|a tie|conceded|declined|voided|called off)$")
UNPICTURED = re.compile(r"lobby|wager|declined|voided|^rules|^honours")
LARGE_FIELD = re.compile(r"field of (33|64), (?!lobby)")
FINGER = 8  # how far a second tap may stray from the first


@pytest.fixture(scope="module", params=[f"{room} {each}" for room in ROOMS for each in VARIANTS])
def gallery(request, tmp_path_factory):
    """The variant, and each of its boards by name, as Chromium measures it."""
    folder = tmp_path_factory.mktemp("gallery")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
        with visiting([*GALLERY, *request.param.split()], SCREEN, folder) as visitor:
            names = ["empty table", *(folder / "boards.txt").read_text("utf-8").splitlines()]
            boards = visitor.page.locator("#channel-message-list article:has(.component-container)")
            expect(boards).to_have_count(len(names))
            visitor.settle()
            return request.param, dict(zip(names, boards.evaluate_all(MEASURE), strict=True))


def test_every_board_fits_with_its_buttons_and_its_picture(gallery):
    variant, boards = gallery
    heights = {name: board["height"] + SENDER for name, board in boards.items()}
    if "--no-pictures" in variant:  # a large field is told whole, however long that is
        heights = {name: tall for name, tall in heights.items() if not LARGE_FIELD.search(name)}
    assert {name: height for name, height in heights.items() if height > SCREEN["height"]} == {}
    bare = [name for name, board in boards.items() if not board["has_picture"]]
    bare = [name for name in bare if not UNPICTURED.search(name)]
    # Five long bets take a row of buttons each, so their crowded table is told in words.
    bare = [name for name in bare if not re.search("five bets (in hand|over)", name)]
    if "--long-currency" in variant:  # with the longest names too, these are told in words
        bare = [name for name in bare if not re.match("tables: blackjack.* over", name)]
    assert "--no-pictures" in variant or bare == []


def test_an_endings_largest_text_is_its_result_and_none_of_its_buttons_is_dead(gallery):
    for name, board in gallery[1].items():
        if ENDINGS.search(name):
            (largest,) = board["largest"]
            assert re.search(r" wins?\b|A tie|A draw|declined|Called off|[Vv]oided", largest), name
            is_open_table = name.startswith("tables") and "closed" not in name
            assert is_open_table or not any(each["is_dead"] for each in board["buttons"]), name


def is_under(pressed, button, shift):
    """Whether a tap on `pressed` could land on `button`, which has moved down by `shift`."""
    return (
        pressed["left"] - FINGER < button["right"]
        and button["left"] < pressed["right"] + FINGER
        and pressed["top"] - FINGER < button["bottom"] + shift
        and button["top"] + shift < pressed["bottom"] + FINGER
    )


def test_play_again_is_never_where_a_button_of_its_match_was(gallery):
    boards, compared = gallery[1], 0
    for (earlier, before), (name, after) in combinations(boards.items(), 2):
        if before["match"] != after["match"] or ENDINGS.search(earlier):
            continue
        for again in (each for each in after["buttons"] if each["label"] == "Play again"):
            compared += 1
            for still, shift in (("top", 0), ("bottom", before["height"] - after["height"])):
                hit = [each["label"] for each in before["buttons"] if is_under(each, again, shift)]
                assert hit == [], f"from {earlier} to {name}, with the {still} still"
    assert compared >= 10 or gallery[0].startswith("tournaments")


def test_a_second_tap_on_a_tournaments_start_is_harmless(gallery):
    variant, boards = gallery
    lobbies = [name for name in boards if re.match("tournaments.*, lobby", name)]
    assert bool(lobbies) == variant.startswith("tournaments")
    for name in lobbies:
        before, after = boards[name], boards[name.replace("lobby", "begun")]
        (start,) = (each for each in before["buttons"] if each["label"] == "Start")
        for shift in (0, before["height"] - after["height"]):
            hit = {each["label"] for each in after["buttons"] if is_under(start, each, shift)}
            assert not hit & {"Withdraw", "Cancel"}, name


def test_help_and_each_games_rules_fit(tmp_path):
    with visiting(DEMO, SCREEN, tmp_path) as visitor:

        def fits(words):
            return visitor.message(words).bounding_box()["height"] <= SCREEN["height"]

        visitor.type_command("help")
        assert fits("of play money")
        visitor.type_command("rules")
        assert fits("The games here")
        for game in BUILT_IN:
            visitor.type_command("rules", game=[game])
            assert fits("Odds ·"), game
