"""Whatever is assumed is said, and can be chosen another way."""

import datetime

import pytest

from bot.errors import Refusal
from bot.facts import from_json, to_json
from bot.money import Currency
from bot.rosters.reading import read_again
from bot.rosters.roster import Roster
from tests.support.refusals import refused, words_of
from tests.support.roster_files import (
    MINA,
    ONE,
    SHEET_PART,
    TWO,
    altered,
    choosing,
    guesses,
    purses,
    read,
    saved,
    workbook,
)


def players(roster):
    return [(row.character, row.user_id or row.member_name) for row in roster.rows]


@pytest.mark.parametrize(
    "header",
    [
        "Player Discord ID,Character,Current Mina",
        "Owner's Discord ID,Character's Name,Mina Total",
        "discordUserId,charName,totalMinas",
        "Discord,PC,Mina on hand",
    ],
)
def test_a_plain_roster_needs_no_guess_and_keeps_nothing_more(header):
    roster = read(f"{header}\n{ONE},Ylva,60")
    assert purses(roster) == [(ONE, "Ylva", 6000)]
    assert (roster.guesses, roster.choices, roster.grid) == ([], [], None)


def test_the_servers_currency_heads_a_column_and_may_follow_a_number():
    marks = Currency("silver mark", "silver marks")
    for heading in ("Silver Marks", "Current silver marks", "Mina"):
        roster = read(f"id,Gold,{heading}\n{ONE},1,60 silver marks", currency=marks)
        assert purses(roster) == [(ONE, None, 6000)]
    assert purses(read(f"id,🪙\n{ONE},7🪙", currency=Currency("🪙", "🪙"))) == [(ONE, None, 700)]


@pytest.mark.parametrize(
    ("headings", "taken", "other"),
    [
        ("Gold,Current Mina", "Current Mina", "Gold"),
        ("Mina Owed,Gold", "Gold", "Mina Owed"),
        ("Balance (old),Balance", "Balance", "Balance (old)"),
        ("Starting Mina,Mina", "Mina", "Starting Mina"),
    ],
)
def test_of_two_balances_the_likelier_is_read_until_the_other_is_chosen(headings, taken, other):
    roster = read(f"id,{headings}\n{ONE},1,2")
    assert purses(roster) == [(ONE, None, 200)]
    assert guesses(roster) == f"I read balances from `{taken}`, and not `{other}`."
    chosen = choosing(roster, f"balances from {other}")
    assert (purses(chosen), chosen.guesses) == ([(ONE, None, 100)], [])


def test_the_column_that_holds_ids_beats_one_that_numbers_the_rows():
    roster = read(f"ID,Discord,Name,Mina\n1,{ONE},Ylva,5\n2,{TWO},Hob,6")
    assert purses(roster) == [(ONE, "Ylva", 500), (TWO, "Hob", 600)]
    assert "from `Discord`, and not `ID`" in guesses(roster)
    assert players(read("ID,Player,Name,Mina\n1,ann,Ylva,5")) == [("Ylva", "ann")]


def test_a_wallet_and_a_bank_are_added_up_unless_the_bank_is_a_name():
    assert purses(f"id,Wallet,Bank\n{ONE},1,2") == [(ONE, None, 300)]
    assert purses(f"id,Balance,Bank\n{ONE},1,Iron Bank") == [(ONE, None, 100)]


def test_cash_and_bank_are_added_up():
    roster = read(f"id,cash,bank\n{ONE},-5,20\n{TWO},,3")
    assert purses(roster) == [(ONE, None, 1500), (TWO, None, 300)]
    assert guesses(roster) == "I added up `cash` and `bank`."
    assert purses(choosing(roster, "balances from bank"))[0] == (ONE, None, 2000)


@pytest.mark.parametrize("separator", ",;\t")
def test_with_no_header_the_columns_are_known_by_what_they_hold(separator):
    roster = read(f"1,{ONE},ann,90\n2,{TWO},bo,4".replace(",", separator))
    assert purses(roster) == [(ONE, None, 9000), (TWO, None, 400)]
    assert "no header" in guesses(roster)
    assert purses(choosing(roster, "characters from column C"))[0] == (ONE, "ann", 9000)
    assert players(read("Ylva,ann,90\nHob,bo,4")) == [("Ylva", "ann"), ("Hob", "bo")]


def test_a_missing_column_is_named_with_those_that_were_seen():
    with refused("no_balance_column", "among `Discord ID` and `Character`"):
        read(f"Discord ID,Character\n{ONE},Ylva")
    with refused("no_owner_column", "among `Level` and `Mina`"):
        read("Level,Mina\n3,5")


def test_columns_with_unknown_headings_wait_to_be_chosen():
    roster = read("Figur;Spielerin;Stufe;Guthaben\nYlva;ann;3;7,5")
    assert (roster.rows, roster.problem.kind) == ([], "no_balance_column")
    roster = choosing(roster, "balances from Guthaben")
    assert roster.problem.kind == "no_owner_column"
    roster = choosing(choosing(roster, "characters from Figur"), "players from Spielerin")
    assert [row[1:5] for row in roster.rows] == [(None, "Ylva", 750, "ann")]


def test_a_column_that_cannot_be_read_leaves_the_other_to_choose():
    roster = read(f"id,Mina,Gold\n{ONE},lots,4")
    assert "`lots` is not an amount" in words_of(roster.problem)
    assert purses(choosing(roster, "balances from Gold")) == [(ONE, None, 400)]


@pytest.mark.parametrize(("topic", "option"), [("balance", "9"), ("balance", "-1"), ("id", "0")])
def test_only_what_was_offered_can_be_chosen(topic, option):
    with pytest.raises(Refusal):
        read_again(read(f"id,Mina,Gold\n{ONE},1,4"), topic, option, MINA)


def test_a_roster_by_name_keeps_each_characters_player():
    roster = read("Character,Player,Mina\nSum Yun,ann,1\nThe till,,2\nTotal,,3")
    assert (players(roster), roster.guesses) == ([("Sum Yun", "ann"), ("The till", "")], [])
    assert players(read("Character,Mina\nSum Yun,1\nSum,1")) == [("Sum Yun", "")]
    assert players(choosing(roster, "blank player: as above"))[1] == ("The till", "ann")


def test_a_username_may_stand_where_an_id_should_but_half_an_id_may_not():
    roster = read(f"Discord ID,Name,Mina\n{ONE},Ylva,1\nbo,Hob,2\n{ONE // 100},Vex,3\nn/a,Till,4")
    assert players(roster) == [("Ylva", ONE), ("Hob", "bo"), ("Till", "")]
    assert [reason.kind for _, reason in roster.skipped] == ["row_has_a_bad_id"]


def test_players_with_no_characters_get_one_of_their_own_name():
    roster = read("Player,Mina\nann,1")
    assert players(roster) == [("ann", "ann")] and "named one after the player" in guesses(roster)


def test_a_blank_id_is_unclaimed_until_the_gm_says_that_it_is_the_member_above():
    roster = read(f"Player,ID,PC,Mina\nann,{ONE},A,1\n,,B,2\n,,C,3\nbo,,D,4\n,,E,5")
    assert players(roster) == [("A", ONE), ("B", ""), ("C", ""), ("D", "bo"), ("E", "")]
    chosen = choosing(roster, "blank id: member above")
    assert players(chosen) == [("A", ONE), ("B", ONE), ("C", ONE), ("D", "bo"), ("E", "")]
    assert (roster.merged, chosen.merged) == ([], ["row 3", "row 4"])


def test_a_blank_id_is_that_of_a_player_who_is_named_beside_just_one():
    rows = f"ann,,A,1\nbo,{TWO},B,2\nbo,{TWO + 1},C,2\n@Ann#0,{ONE},D,3\nbo,,E,4\n"
    roster = read(f"Player,ID,PC,Mina\n{rows}?,{ONE + 1},F,1\nvi,,G,1\n?,,H,1")
    owners = dict(players(roster))
    assert (owners["A"], owners["E"], owners["H"]) == (ONE, "bo", "?")
    assert "In row 2, I took the **id**" in guesses(roster)
    left = roster.without({ONE})
    assert "ann" not in to_json([left.rows, left.about()]).lower()


@pytest.mark.parametrize(
    "label", ["Total", "Grand total", "TOTALS:", "Party total", "Total (ann)", "Sum", "Gesamt"]
)
@pytest.mark.parametrize("beside", [",", ",all players", f"{ONE},ann"])
def test_a_total_is_no_character_whatever_stands_beside_it(label, beside):
    roster = read(f"Character,ID,Player,Mina\nTotal Eclipse,,bo,1\n{label},{beside},1")
    assert players(roster) == [("Total Eclipse", "bo")]


def test_a_last_row_that_adds_up_the_others_is_pointed_out():
    assert "row 5 is the sum" in guesses(read("Name,Mina\nA,1\nB,2\nC,4\nYhteensä,7"))
    assert not read("Name,Mina\nA,100\nB,100\nC,200").guesses


def test_a_hidden_row_is_skipped_until_the_gm_wants_it():
    roster = read(saved("purses.xlsx"))
    assert purses(roster) == [(ONE, "Sigrún", 240050), (ONE, "Old Hob", 0), (None, "Till", 500)]
    assert "**skipped** what the workbook hides: row 5" in guesses(roster)
    assert (TWO, "Ylva", 6000) in purses(choosing(roster, "hidden rows: read them"))


@pytest.mark.parametrize("start", ['<row hidden="1" r="3"', "<row hidden='true'", '<row ht="0"'])
def test_a_row_is_hidden_however_that_is_written(start):
    book = workbook([["Name", "Mina"], ["A", 1], ["B", 2], ["C", 3]])
    assert players(read(altered(book, SHEET_PART, '<row r="3"', start))) == [("A", ""), ("C", "")]


def test_a_blank_id_in_an_export_is_never_a_merged_cell():
    roster = read(
        f"user_id,character,mina,purse_id\n<@{ONE}>,A,1,purse:1:7\n,B,2,\n,Total,3,purse:2:7"
    )
    assert players(roster) == [("A", ONE), ("B", ""), ("Total", "")]


def test_a_workbook_shows_which_blanks_are_merged_cells():
    body = [["A", 1], ["B", 2], ["Till", 3]]
    for heading, first, owner in (("Player", "ann", "ann"), ("ID", str(ONE), ONE)):
        rows = [
            [heading, "PC", "Mina"],
            *([cell, *row] for cell, row in zip((first, None, None), body, strict=True)),
        ]
        roster = read(workbook(rows, merge="A2:A3"))
        assert players(roster) == [("A", owner), ("B", owner), ("Till", "")]
        assert roster.merged or "merged cell" in guesses(roster)


@pytest.mark.parametrize(
    ("written", "beside", "amount", "said"),
    [
        ("12.345", "7.5", 1235, "decimals"),
        ("12,345", "7,5", 1235, "decimals"),
        ("12,345", "1.000.000", 1235, "decimals"),
        ("12.345", "7,5", 1234500, ""),
        ("12,345", "1,000.50", 1234500, ""),
        ("12.345", "7", 1234500, "thousands"),
        ("12,345", "7", 1234500, "thousands"),
    ],
)
def test_a_columns_other_cells_show_its_decimal_point(written, beside, amount, said):
    roster = read(f"id;mina\n{ONE};{written}\n{TWO};{beside}")
    assert roster.rows[0].amount == amount
    assert said in guesses(roster) and bool(said) == bool(roster.guesses)
    assert roster.rounded == ["row 2"] * (said == "decimals")


@pytest.mark.parametrize(
    "data",
    [
        workbook([["id", "mina"], [str(ONE), 100 / 3]]),
        f"id,mina\n{ONE},33.{'3' * 5000}",
        f'[{{"user_id": "{ONE}", "total": 33.{"3" * 5000}}}]',
    ],
    ids=["workbook", "csv", "json"],
)
def test_a_third_is_rounded(data):
    roster = read(data)
    assert (purses(roster), len(roster.rounded)) == ([(ONE, None, 3333)], 1)


def test_a_number_under_notes_is_a_note():
    roster = read(f"id,mina,notes\n{ONE},40,100")
    assert purses(roster) == [(ONE, None, 4000)] and "row 2, I ignored a number" in guesses(roster)
    for data in (
        f"id;mina;notes\n{ONE};40;100",
        workbook([["id", "mina", "notes"], [str(ONE), 40, 100]]),
    ):
        assert (purses(data), read(data).guesses) == ([(ONE, None, 4000)], [])


def test_a_date_is_no_balance():
    with refused("not_a_balance", "2026-05-07"):
        read(workbook([["id", "mina"], [str(ONE), datetime.date(2026, 5, 7)]]))


def test_a_sheet_with_ids_is_read_before_a_price_list():
    roster = read(workbook([["Name", "Gold"], ["Ale", 2]], [["id", "mina"], [str(ONE), 5]]))
    assert purses(roster) == [(ONE, None, 500)] and "I read the sheet `Sheet1`" in guesses(roster)


def test_a_stored_roster_comes_back_whole_and_without_the_forgotten():
    roster = read(f"id,name,Mina,Gold\n{ONE},Ylva,1,2\n,Hob,3,4\n{TWO},Vex,5,6")
    roster = choosing(roster, "blank id: member above")
    assert Roster.restored(*from_json(to_json([roster.rows, roster.about()]))) == roster
    left = roster.without({ONE})
    stored = to_json([left.rows, left.about()])
    assert not any(word in stored for word in (str(ONE), "Ylva", "Hob"))
    assert purses(choosing(left, "balances from Gold")) == [(TWO, "Vex", 600)]
