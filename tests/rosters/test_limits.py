"""Small files that ask for a great deal."""

import unicodedata

import pytest

from bot.concurrency import capped_process
from bot.text.names import name_key, search_key
from tests.support.refusals import refused
from tests.support.roster_files import ONE, SHEET_PART, TWO, altered, purses, read, workbook

BOOK = workbook([["id", "name", "mina"], [str(ONE), "Ylva", 5]])
END = "</sheetData>"


@pytest.mark.slow
async def test_a_workbook_that_holds_far_more_than_a_roster_is_refused(tavern):
    file = "wide.xlsx", altered(BOOK, SHEET_PART, END, f"<row>{'<c/>' * 2_000_000}</row>{END}")
    assert (await tavern.gm.slash("gm import", file=file)).refuses("too_much_besides")


async def test_a_row_far_down_a_sheet_is_not_counted_up_to(tavern, monkeypatch):
    monkeypatch.setattr(capped_process, "LONGEST_SECONDS", 1)
    row = '<row r="9999999999"><c><v>1</v></c></row>'
    file = "deep.xlsx", altered(BOOK, SHEET_PART, END, row + END)
    assert (await tavern.gm.slash("gm import", file=file)).refuses("too_much_besides")


@pytest.mark.slow
async def test_text_that_would_swell_in_memory_is_refused(tavern):
    file = "bank.json", b"[" + b"[[[]]]," * 1_400_000 + b"[]]"
    assert (await tavern.gm.slash("gm import", file=file)).refuses("too_much_besides")


@pytest.mark.parametrize("error", ["#N/A", "#REF!"])
def test_a_formula_that_failed_is_not_taken_for_a_blank(error):
    with refused("not_a_balance"):
        read(workbook([["id", "mina"], [str(ONE), error]]))
    roster = read(workbook([["id", "name", "mina"], [str(ONE), "Ylva", 1], [error, "Pip", 2]]))
    assert (ONE, "Pip", 200) not in purses(roster)


def test_a_long_run_of_accents_is_never_normalised(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    name = "a" + "\u0301\u0316" * 50_000
    roster = read(f"id,name,mina\n{ONE},{name},1\n{TWO},Ylva,2")
    assert purses(roster) == [(TWO, "Ylva", 200)]
    assert roster.skipped[0].reason.kind == "row_name_too_long"
    assert name_key(name) and search_key(name) and 0 < max(lengths) < 1000
