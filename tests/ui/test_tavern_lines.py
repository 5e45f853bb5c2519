"""Reading the lines that a keyholder types or uploads."""

import pytest

from bot.errors import Refusal
from bot.money import Currency
from bot.text.decoding import decode
from bot.ui.tavern_lines import LONGEST_TEXT, by_event, checked, from_file
from bot.wording import say

CLEAN = "won: Drinks on {name}!\nany: Look: it's a cat.\nMind the step.\n"
READ = {"won": ["Drinks on {name}!"], "any": ["Look: it's a cat.", "Mind the step."]}


def read(data):
    return by_event(checked(from_file(decode(data)[0])))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", " \r\n\r\n"),
        "• Won :\u00a0“Drinks on {Name}!”\n- any = Look: it’s a cat.\n“Mind the step.”",
    ],
)
def test_lines_read_alike_however_they_were_saved(text, encoding):
    assert read(text.encode(encoding)) == READ


@pytest.mark.parametrize("quotes", ['""', "“”"])
def test_a_hosts_file_keeps_its_events(quotes):
    text = "# Ours\n[craps]\nnatural = [\n  {0}One!{1},\n  {0}Two!{1},\n]\n".format(*quotes)
    assert read(text.encode()) == {"craps.natural": ["One!", "Two!"]}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Hello.\n\nwin: Yes!", "Line 3, `win: Yes!`: `win` is not an event. Use `welcome`"),
        ("won:\nYes!", "Line 1, `won:`: nothing follows"),
        ("Well done, {player}", "braces are only for `{name}`"),
        ("a" * 201, "201 characters. Cut it to 200"),
        ("Hello.\n" * LONGEST_TEXT, "Cut them to 3,500"),
        ("[craps]\nnatural = [", "as a host's TOML"),
    ],
    ids=range(6),
)
def test_a_fault_names_its_line_and_its_fix(text, words):
    with pytest.raises(Refusal) as caught:
        read(text.encode())
    assert words in say(caught.value.fact, Currency())
