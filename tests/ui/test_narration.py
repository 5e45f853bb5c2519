from itertools import pairwise

import pytest

from bot.config import read_toml
from bot.errors import SetupError
from bot.store.records.subjects import MATCH, Subject
from bot.ui import narration
from bot.ui.narration import BUILT_IN, Narrator, Occasion

LINES = read_toml(BUILT_IN)
RARE = {"called_off", "blackjack", "tied_toss", "conceded"}


def said(narrator, match, channel=1, game="craps", event="made"):
    return narrator.line(game, event, "Ylva", Occasion(channel, Subject(1, MATCH, match), 0))


def test_every_event_has_short_lines_of_its_own_that_would_pass_a_hosts_checks():
    Narrator(BUILT_IN)
    events = [each for section in LINES.values() for each in section.items()]
    assert all(len(lines) >= (6 if event in RARE else 8) for event, lines in events)
    every = [line for _, lines in events for line in lines]
    assert len(set(every)) == len(every) and max(map(len, every)) <= 60
    assert not [line for line in every if "coin" in line.lower() or "mina" in line.lower()]


def test_a_deck_is_spent_before_it_is_shuffled_and_no_line_comes_twice_running():
    narrator, deck = Narrator(), LINES["craps"]["made"]
    heard = [said(narrator, match) for match in range(100 * len(deck))]
    decks = [tuple(heard[start : start + len(deck)]) for start in range(0, len(heard), len(deck))]
    assert all(sorted(each) == sorted(deck) for each in decks) and len(set(decks)) > 90
    assert all(one != other for one, other in pairwise(heard))


def test_neither_a_redraw_nor_another_channel_uses_up_a_line():
    quiet, busy = Narrator(), Narrator()
    first = said(busy, 0), said(quiet, 0)
    for match in range(1, 25):
        said(busy, 100 + match, channel=2)
        assert said(busy, match) == said(quiet, match) == said(busy, match)
        assert (said(busy, 0),) * 2 == first


def test_restarts_do_not_all_open_with_one_line():
    assert len({said(Narrator(), match) for match in range(20)}) > 5


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(narration, "MOST_REMEMBERED", 5)
    narrator = Narrator()
    assert all(said(narrator, number, channel=number) for number in range(20))
    assert len(narrator._decks) == len(narrator._said) == 5


def test_a_hosts_single_or_doubled_lines_are_dealt(tmp_path):
    (tmp_path / "lines.toml").write_text("[craps]\nmade = 'Hail, {name}'\nseven = ['a', 'a', 'b']")
    narrator = Narrator(tmp_path / "lines.toml")
    assert {said(narrator, match) for match in range(3)} == {"Hail, Ylva"}
    heard = "".join(said(narrator, match, event="seven") for match in range(20))
    assert heard in ("ab" * 10, "ba" * 10)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[poker]\nwon = ['x']", "not a section"),
        ("[craps]\njackpot = ['x']", "has no event `jackpot`"),
        ("[craps]\nmade = []", "must be a list of lines"),
        ("[craps]\nmade = [7]", "craps.made must be a list of lines"),
        ("[craps]\nmade = [' ']", "must be a list of lines"),
        ("[craps]\nmade = '{name} and {name}'", "once as its only placeholder"),
        ("[craps]\nmade = ['{nmae}']", "only placeholder"),
    ],
)
def test_a_bad_file_of_lines_is_explained(tmp_path, text, words):
    (tmp_path / "lines.toml").write_text(text)
    with pytest.raises(SetupError, match=words):
        Narrator(tmp_path / "lines.toml")
