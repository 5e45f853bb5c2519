"""The largest tavern's screen."""

import re
from collections import Counter

from bot.engine.taverns.overview import BackRoom, Overview
from bot.engine.taverns.takings import Takings
from bot.money import Currency
from bot.store.records.taverns import MenuItem, Tavern
from bot.ui.boards import height
from bot.ui.cards.tavern_cards import screen
from tests.support.components import read_aloud


def test_its_lists_are_cut_to_fit_and_its_week_still_adds_up():
    many = list(range(1, 26))
    items = [MenuItem(1, 1, each, f"A fine pie, number {each}", 300) for each in many]
    seen = Overview(Tavern(1, 1, "The Anvil", 1), 1, 0, many, items, True, True, True, {}, [])
    games = Counter({f"Game {each}": (-1) ** each * each * 100 for each in range(50)})
    week = Takings(games, Counter({"house": 100, "void": -200, "undo": -300, "unheard of": 700}))
    card = screen(seen, BackRoom(week, many, [], {}), many, Currency())
    text = read_aloud(card.as_new()["view"].to_components()).replace("\u00a0", " ")
    (figures,) = [line for line in text.splitlines() if "Other games" in line]
    assert sum(map(int, re.findall(r"[+-]\d+", figures.replace("−", "-")))) == week.profit / 100
    assert " more" in text and height.of_text(text) < height.SCREEN - height.SURROUND
