import re
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, visiting

pytestmark = pytest.mark.slow

DEMO = [sys.executable, "-m", "bot", "demo", "--no-browser"]


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_visitor_types_a_command_and_plays_a_hand(tmp_path, viewport):
    with visiting(DEMO, viewport, tmp_path) as visitor:
        visitor.type_command("blackjack", stake=10)
        board = visitor.message("Blackjack #1")
        expect(board.locator("img.gallery-image")).to_be_visible()
        if board.get_by_role("button", name="Stand").count():  # the deal can end the round
            visitor.press("Blackjack #1", "Stand")
        expect(board).to_contain_text("· purse")
        purse = re.search(r"purse\s(\d+)", board.inner_text())[1]
        visitor.type_command("balance")
        expect(visitor.message(f"Brynja has {purse} mina")).to_be_visible()
        visitor.type_command("history")
        # The page's clock keeps up with the bot's, so the past is not shown as the future.
        assert not re.search(r"in \d+ seconds", visitor.message("Starting purse").inner_text())
    assert list(tmp_path.iterdir()) == []


def test_clocks_run_and_the_gm_is_a_gm(tmp_path):
    (tmp_path / "config.toml").write_text("[rules]\nlobby_seconds = 3")
    with visiting(DEMO, DESKTOP, tmp_path) as visitor:
        visitor.become("The GM")
        visitor.type_command("gm table open", game=["craps"])
        expect(visitor.message("High stakes · 10–20 mina")).to_be_visible()
        visitor.type_command("darts", stake=5)
        expect(visitor.message("Darts #1")).to_contain_text("It did not start in time")


def test_the_demo_opens_on_a_standing_table(tmp_path):
    with visiting(DEMO, PHONE, tmp_path) as visitor:
        visitor.press("Craps table", "Bet 10")
        expect(visitor.message("Craps table")).to_contain_text("Next bets: Brynja 10")
        visitor.press("Craps table", "Roll")
        expect(visitor.message("Craps table")).to_contain_text("Craps #1")
