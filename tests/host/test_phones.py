"""Everything fits a phone's screen."""

import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bot.games import BUILT_IN
from tests.support.browser import visiting

pytestmark = pytest.mark.slow

SCREEN = {"width": 390, "height": 700}
SENDER = 58  # "Brynja used /craps" and the bot's name, which a run of messages shows only once
DEMO = [sys.executable, "-m", "bot", "demo", "--no-browser"]
GALLERY = [sys.executable, "-m", "tests.support.gallery"]
MEASURE = """async messages => {
    const images = messages.flatMap(message => [...message.querySelectorAll("img[src]")]);
    await Promise.all(images.map(image => (image.loading = "eager", image.decode())));
    return messages.map(message => message.getBoundingClientRect().bottom
        - message.querySelector(".component-container").getBoundingClientRect().top);
}"""


@pytest.mark.parametrize(
    "options", [[], ["--no-pictures"], ["--long-currency"]], ids=["pictures", "words", "currency"]
)
def test_every_board_fits_with_its_buttons(tmp_path, monkeypatch, options):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    with visiting([*GALLERY, *options], SCREEN, tmp_path) as visitor:
        names = ["empty table", *(tmp_path / "boards.txt").read_text("utf-8").splitlines()]
        boards = visitor.page.locator("#channel-message-list article:has(.component-container)")
        expect(boards).to_have_count(len(names))
        visitor.settle()
        heights = dict(zip(names, boards.evaluate_all(MEASURE), strict=True))
        pictured = boards.evaluate_all("all => all.map(b => !!b.querySelector('.gallery-image'))")
    bare = [name for name, has_picture in zip(names, pictured, strict=True) if not has_picture]
    bare = [name for name in bare if "lobby" not in name and "wager" not in name]
    assert options or bare == ["teams: conceded"]
    assert {name: h + SENDER for name, h in heights.items() if h + SENDER > SCREEN["height"]} == {}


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
