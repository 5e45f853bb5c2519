import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.facts import Fact
from tests.support.refusals import refused, words_of
from tests.support.roster_files import ONE, TWO, guesses, purses, read, saved, workbook

PLAIN = f"user_id,character,mina\n{ONE},Sigrún,2400\n{ONE},Old Hob,3.5\n{TWO},Ylva,60\n"
EXPECTED = [(ONE, "Sigrún", 240000), (ONE, "Old Hob", 350), (TWO, "Ylva", 6000)]


SHEET = [
    ["Discord ID", "Name", "Balance"],
    [str(ONE), "Sigrún", 2400],
    [str(ONE), "Old Hob", 3.4 + 0.1],
    [str(TWO), "Ylva", "60"],
]
AS_SAVED = {
    "plain": PLAIN,
    **{name: PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    **{repr(mark): PLAIN.replace(",", mark) for mark in (";", "\t", "|", ", ", " ; ")},
    "windows": PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r").encode("mac_roman"),
    "quoted": "\n".join('"' + line.replace(",", '" , "') + '"' for line in PLAIN.splitlines()),
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "titles": "Purses, winter\n\n" + PLAIN + "\n,,\nTotal,,2463.5\n",
    "headings": PLAIN.replace(
        "user_id,character,mina", " Discord User-ID ,CHARACTER NAME,Balance (mina)"
    ),
    "columns": "Player,Mina,Notes,PC,ID\n"
    f"ann,2400,,Sigrún,{ONE}\nann,3.5,x,Old Hob,{ONE}\nbo,60,,Ylva,{TWO}",
    "mentions": PLAIN.replace(str(ONE), f"<@!{ONE}>").replace(str(TWO), f"'{TWO}"),
    "worded total": PLAIN + ",Total mina,2463.5",
    "fenced": f"```csv\n{PLAIN}```\n",
    "decomposed": PLAIN.replace("ú", "u\u0301"),
    "workbook": workbook([["Read me"]], SHEET),
    "merged workbook": workbook(SHEET, merge="A2:A3"),
    "units": PLAIN.replace("0\n", "0 gp\n").replace("5\n", "5gp\n"),
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(name):
    assert purses(AS_SAVED[name]) == EXPECTED


def named(*names):
    return "id,name,mina\n" + "".join(f"{ONE},{name},5\n" for name in names)


def test_windows_accents_survive_beside_a_dash_and_only_a_guess_is_reported():
    names = ["Dáin", "Guðrún", "salt–and–pepper", "Míriel", "Àlex"]
    for encoding, guess in (("cp1252", "windows-1252"), ("utf-8", None), ("utf-16", None)):
        roster = read(named(*names).encode(encoding))
        assert ([row.character for row in roster.rows], roster.guessed_encoding) == (names, guess)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Александра", "Windows-1251"),
        ("さくら姫", "cp932"),
        ("Sigrún", "mac-roman"),
        ("Sigrún", "utf-16-be"),
        ("Sigrún", "utf-32"),
    ],
)
def test_any_other_encoding_can_be_named(name, encoding):
    roster = read(named(name).encode(encoding), encoding)
    assert (roster.rows[0].character, roster.guessed_encoding) == (name, None)


@pytest.mark.parametrize("encoding", ["klingon", "base64", "rot13", "a\0b", " "])
def test_a_name_that_is_no_encoding_of_text_is_refused(encoding):
    with refused("unknown_encoding"):
        read(PLAIN, encoding)


def test_bytes_that_do_not_fit_the_named_encoding_are_refused():
    with refused("wrong_encoding", "`utf-8`"):
        read(PLAIN.encode("cp1252"), "utf-8")


@pytest.mark.parametrize(
    "data",
    [PLAIN.encode("utf-16-le"), PLAIN.encode("utf-32"), PLAIN.encode("utf-16")[:-1]],
    ids=["no mark", "utf-32", "cut short"],
)
def test_wide_text_that_cannot_be_read_is_refused_with_the_fix(data):
    with refused("roster_unreadable", "set `encoding`"):
        read(data)


@pytest.mark.parametrize(
    ("written", "amount"),
    [
        *(
            (each, 125000)
            for each in (
                "1250",
                "1,250",
                "1.250",
                "1 250",
                "1\u202f250",
                "1'250",
                "1.250,00",
                "1,250.00",
                "1250 Mina",
                "+1250",
                "１２５０",
            )
        ),
        *((each, 750) for each in ("7.5", "7,5", "7.50", "7,50 mina")),
        ("1.234.567,89", 123456789),
        ("12,34,567", 123456700),
        (".5", 50),
        ("1.250E+03", 125000),
        ("0", 0),
        ("0.500", 50),
    ],
)
def test_number_styles(written, amount):
    assert purses(f"id;mina\n{ONE};{written}") == [(ONE, None, amount)]


@pytest.mark.parametrize("dash", ["-", " $-   ", "-   €", "–", "£ -??", "- mina"])
def test_an_accounting_formats_dash_is_zero(dash):
    roster = read(f"id;mina\n{ONE};{dash}\n{TWO};n/a")
    assert purses(roster) == [(ONE, None, 0)] and "a dash as **0**" in guesses(roster)


@pytest.mark.parametrize(
    "column",
    [
        "Gold|1 gp|1,250 GP|- gp",
        "Gold|1 gold|1250 gold|0",
        "Gold|1|1250 gp|0",
        "GP|1|1250|0",
        "$|1|1250|0",
        "Purse|1 crown|1 250 crowns|0 crowns",
        "Purse|Rs.1|Rs. 1250|Rs. -",
        "Purse|1,- €|1.250,- €|0",
        f"Purse|<:coin:{ONE}> 1|:coin: 1250|0",
    ],
)
def test_a_unit_that_a_column_shares_is_no_obstacle(column):
    rows = zip(("Character", "A", "B", "C"), column.split("|"), strict=True)
    roster = read("\n".join(map(";".join, rows)) + "\nTotal;1251")
    assert [row.amount for row in roster.rows] == [100, 125000, 0]


@pytest.mark.parametrize(
    "column", ["5 gp|5 sp", "5|5 sp", "5k|6k", "2 million", "5 owed", "5%", "7-May", "1 gp 5 sp"]
)
def test_a_word_that_could_change_an_amount_is_no_unit(column):
    with pytest.raises(Refusal, match="not_a_balance"):
        read("id;Gold" + "".join(f"\n{ONE};{cell}" for cell in column.split("|")))


def test_skipped_rows_are_listed_with_their_reasons():
    body = f"{ONE},A,-5\n{ONE},B,\nsomebody,,5\n,,5\n\n\n{ONE},E,99999999999\n{TWO},F,1\nSum,,6"
    skipped = read(f"Purses\nid,name,mina\n{body}").skipped
    assert [words_of(reason) for _, reason in skipped] == [
        "it is a title",
        "its balance is -5, and a purse cannot be in debt",
        "it has no balance",
        "`somebody` is not a Discord id",
        "it has no Discord id",
        "they are empty",
        "its balance, 99999999999, is more than a purse holds",
        "it is a total",
    ]
    assert [place for place, _ in skipped][4:7] == ["row 6", "rows 7–8", "row 9"]


def bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (101 * 2**20))
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "kind", "saying"),
    [
        (lambda: "id,mina\n8.12346E+17,5", "id_rounded", "Row 2"),
        (lambda: workbook([["id", "mina"], [ONE, 5]]), "id_rounded", "Row 2"),
        (
            lambda: "id,mina\n812345678901234000,5\n912345678901234000,5",
            "id_rounded",
            "Row 2",
        ),
        (lambda: f"id,mina\n{ONE},1,250", "split_cell", "Row 2"),
        (
            lambda: f"id,mina\n{ONE},1\n812345678901234000,5\n912345678901234000,5",
            "id_rounded",
            "Row 3",
        ),
        (lambda: f"id;mina\n{ONE};1,2,3", "not_a_balance", "Row 2: `1,2,3`"),
        (lambda: f'id,name,mina\n{ONE},"Hob,5\n{TWO},Ylva,6', "stray_quote", "Row 2"),
        (lambda: f"id,mina\n{ONE},1.2E+09", "balance_shortened", "Row 2"),
        (lambda: "Dear GM\nwhere is my purse?", "no_header", "begins `Dear GM`"),
        (
            lambda: "id,mina\nylva,5",
            "every_row_skipped",
            "Row 2: `ylva` is not a Discord id. To get a member's id",
        ),
        (lambda: "id,mina\n", "nothing_to_import", "a spreadsheet"),
        (lambda: workbook(SHEET, SHEET), "several_rosters", ""),
        (lambda: workbook(SHEET)[:900], "roster_unreadable", ""),
        (lambda: b"\xd0\xcf\x11\xe0 old", "old_workbook", ""),
        (lambda: saved("purses.ods"), "other_format", "(.ods)"),
        (lambda: "<html><table>", "other_format", "web page"),
        (lambda: " \n", "roster_empty", ""),
        (lambda: '{"users": [', "json_breaks_off", "line 1"),
        (lambda: {"a": 1}, "json_unknown", ""),
        (lambda: {"1": {"MEMBER": {"5": {}}}}, "red_bank_is_elsewhere", ""),
        pytest.param(
            lambda: "id,mina\n" + f"{ONE},1\n" * 100_001,
            "too_many_rows",
            "100,000",
            marks=pytest.mark.slow,
        ),
        (bomb, "workbook_too_large", ""),
    ],
)
def test_what_is_ambiguous_or_too_large_is_refused_with_the_cause(make, kind, saying):
    with refused(kind, saying):
        read(make())


def test_a_roster_may_have_the_most_rows_and_no_more(monkeypatch):
    monkeypatch.setattr("bot.rosters.roster.MOST_ROWS", 3)
    assert len(read("id,mina\n" + f"{ONE},1\n" * 3).rows) == 3
    with refused("too_many_rows"):
        read("id,mina\n" + f"{ONE},1\n" * 4)


@given(
    st.binary(max_size=40), st.integers(0, 100), st.sampled_from(["plain", "utf-16", "workbook"])
)
def test_any_damage_gives_a_roster_or_a_refusal(noise, place, name):
    data = AS_SAVED[name] if name != "plain" else PLAIN.encode()
    try:
        roster = read(data[:place] + noise + data[place + 3 :])
        assert roster.rows or words_of(roster.problem)
    except Refusal as refusal:
        assert words_of(refusal.fact).endswith(".")


def test_every_unreadable_balance_is_named_at_once():
    with refused("several_bad_balances", "Mend row 3 and row 5 too") as caught:
        read(f"id,name,mina\n{ONE},A,TBD\n{ONE},B,?\n{TWO},C,5\n{TWO},D,lots")
    assert caught.value.fact.values["first"] == Fact("not_a_balance", place="Row 2", cell="TBD")
    with refused("several_bad_balances", "row 27 and 974 more too"):
        read("id,mina\n" + f"{ONE},?\n" * 1000)
