"""Sheets that list a character on several dated rows."""

import pytest

from tests.support.roster_files import ONE, choosing, guesses, purses, read, saved, workbook

LAST, ADDED = "**last balance**", "**added up**"


def log(headings, first, second):
    return read(f"Date,Character,{headings}\n2026-05-01,Ylva,{first}\n2026-05-08,Ylva,{second}")


@pytest.mark.parametrize(
    ("headings", "first", "second", "said"),
    [
        ("+/-,Balance", "+50,50", "-10,40", LAST),
        ("Balance", "-5", "40", LAST),
        ("Gold", "50", "40", LAST),
        ("Mina,Running total", "30,30", "10,40", LAST),
        ("Amount,Gold", "30,30", "10,40", LAST),
        ("Old balance,Change,New balance", "0,50,50", "50,-10,40", LAST),
        ("Wallet,Bank", "1,2", "10,30", LAST),
        ("+/-", "50", "-10", ADDED),
        ("Gold", "50", "(10)", ADDED),
        ("Mina", "+30", "+10", ADDED),
        ("Amount", "30", "10", "each counts as a **gain**"),
        ("Gold in,Gold out", "50,", ",10", ADDED),
        ("Debit,Credit,XP gained", "-,50,7", "-10,-,7", ADDED),
        ("Type,Mina", "Earned,50", "spent,10", ADDED),
        ("Type,Amount,Balance", "Earned,50,50", "spent,10,40", LAST),
    ],
)
def test_a_log_gives_one_purse_and_says_how(headings, first, second, said):
    roster = log(headings, first, second)
    assert purses(roster) == [(None, "Ylva", 4000)] and said in guesses(roster)


def test_the_gm_can_have_it_read_another_way():
    roster = log("Gold", "50", "40")
    for way, amount in (("add up the rows", 9000), ("take the top row", 5000)):
        chosen = choosing(roster, f"log: {way}")
        assert purses(chosen) == [(None, "Ylva", amount)] and guesses(chosen) != guesses(roster)


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("2025-12-28", "2026-01-02"),
        ("28/2/2026", "1/3/2026"),
        ("2/28/26", "3/1/26"),
        ("28.02.26", "01.03.26"),
        ("Feb 28, 2026", "Sunday, March 1, 2026"),
        ("28-Feb-26", "1st Mar 2026"),
        ("3/1/2026 11:05:00 AM", "3/1/2026 1:05:00 PM"),
        ("Session 9", "Session 10"),
    ],
)
def test_the_last_balance_is_the_latest_whichever_way_the_log_runs(older, newer):
    rows = [f"{older};Ylva;1", f"{newer};Ylva;2", f"{newer};Ylva;3"]
    for order in (rows, rows[::-1]):
        assert purses("\n".join(["When;Name;Balance", *order])) == [(None, "Ylva", 300)]


@pytest.mark.parametrize("dates", [("28 Dec", "2 Jan"), ("1/2/2026", "2/1/2026"), ("Yule", "Thaw")])
def test_dates_that_show_no_order_leave_the_bottom_row_and_say_so(dates):
    roster = read("Date,Name,Balance\n{},Ylva,1\n{},Ylva,2".format(*dates))
    assert purses(roster) == [(None, "Ylva", 200)] and "**bottom row**" in guesses(roster)


def test_a_log_need_not_repeat_whose_a_character_is():
    rows = f"1,Ylva,{ONE},5\n1,Hob,,7\n2,ylva,,-1\n,Hob,,1"
    assert purses(f"Session,Name,ID,Change\n{rows}") == [(ONE, "ylva", 400), (None, "Hob", 800)]


def test_a_forgotten_members_later_rows_go_with_their_first():
    roster = read(f"Session,Name,ID,Change\n1,Ylva,{ONE},5\n\n2,Ylva,,-1\n\n2,Hob,,8")
    assert purses(choosing(roster.without({ONE}), "log: add up the rows")) == [(None, "Hob", 800)]


def test_a_merged_name_is_the_same_character():
    rows = [["Week", "Name", "Change"], [1, "Ylva", 5], [2, None, -1]]
    assert purses(workbook(rows, merge="B2:B3")) == [(None, "Ylva", 400)]


def test_a_balance_that_the_whole_party_shares_is_no_purse():
    roster = read("Day,Name,Change,Balance\n1,Ylva,50,50\n2,Hob,20,70\n3,Ylva,-10,60")
    assert roster.problem.kind == "log_shares_a_balance"
    assert [row.amount for row in choosing(roster, "balances from Change").rows] == [2000, 4000]


def test_a_roster_with_a_date_is_no_log():
    namesakes = read("Date joined,Name,Gold\n2026-05-01,Wren,1\n2026-05-08,Wren,2")
    assert len(namesakes.rows) == 2
    roster = read("Date,Name,Mina,Total\n2026-05-01,Ylva,1,9\n2026-05-08,Hob,2,9")
    assert [row.amount for row in roster.rows] == [100, 200] and "log" not in guesses(roster)


def test_a_workbooks_log_counts_the_rows_that_are_folded_away():
    roster = read(saved("log.xlsx"))
    assert purses(roster) == [(None, "Ylva", 4000), (None, "Hob", 750)]
    added = choosing(roster, "balances from Change")
    assert sorted(purses(added)) == sorted(purses(roster)) and "**hides**" in guesses(added)
