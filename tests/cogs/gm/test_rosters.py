import csv
import io

from bot.rosters.reading import read_roster


def roster(tavern):
    rows = f"{tavern.brynja.id};Brynja;1.250,00\n;Old Tom;7,5\n"
    rows += f"<@{tavern.thrain.id}>;Dáin;40 mina\nTOTAL;;1.297,50"
    return "purses.csv", f"Winter\nDiscord ID;Character;Mina\n{rows}".encode("cp1252")


async def test_import_previews_every_row_then_sets_the_purses(tavern):
    await tavern.gm.press(await tavern.gm.slash("gm import", file=roster(tavern)), "Cancel")
    preview = await tavern.gm.slash("gm import", file=roster(tavern))
    for words in (
        "3 purses to set",
        "new → 1,250 mina",
        "Dáin",
        "merged cell",
        "row 1: it is a title",
        "row 6: it is a total",
    ):
        assert preview.confides(words)
    await tavern.gm.press(preview, "Confirm")
    assert await tavern.brynja.balance() == "Brynja has 1,250 mina"
    assert (
        "0 purses to set · 3 already right"
        in (await tavern.gm.slash("gm import", file=roster(tavern))).text
    )
    assert (await tavern.gm.slash("gm import", file=("a.csv", b"x" * (10 * 2**20 + 1)))).refuses(
        "roster_too_large"
    )


async def test_a_long_import_shows_progress_and_lists_every_change_in_a_file(tavern):
    rows = "".join(f"{500000000000000001 + number},{number}\n" for number in range(3000))
    preview = await tavern.gm.slash("gm import", file=("big.csv", f"id,mina\n{rows}".encode()))
    assert "Step 1 of 2" in str(tavern.requests("POST", "callback")[-1].json)
    assert (await preview.download("preview.csv")).count(b"\n") == 3001
    assert "Step" not in preview.text and not tavern.gm.last.followups
    await tavern.gm.press(preview, "Confirm")
    assert "changing 2,999 purses" in preview.text


async def test_export_has_no_formulas_and_imports_back(tavern):
    await tavern.brynja.slash("character create", name="=SUM(A1)")
    await tavern.brynja.slash("pay", member=tavern.thrain, amount=1.5, note="@cmd")
    export = await tavern.gm.slash("gm export")
    balances, ledger = [await export.download(name) for name in ("balances.csv", "ledger.csv")]
    rows = list(csv.reader(io.StringIO((balances + ledger[3:]).decode("utf-8-sig"))))
    assert [f"<@{tavern.brynja.id}>", "'=SUM(A1)", "98.5"] in [
        row[:3] for row in rows
    ] and "'@cmd" in [row[-1] for row in rows]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert "0 purses to set" in (await tavern.gm.slash("gm import", file=("b.csv", balances))).text


async def test_an_import_warns_of_characters_left_beside_it_and_names_no_one_guest(tavern):
    await tavern.brynja.slash("balance")
    rows = f"id,character,mina\n{tavern.brynja.id},Sigrún,2400\n{tavern.tom.id},,500"
    preview = await tavern.gm.slash("gm import", file=("purses.csv", rows.encode()))
    assert "does not name: Brynja (100 mina)." in preview.text
    await tavern.gm.press(preview, "Confirm")
    assert f"<@{tavern.tom.id}> 500 mina" in (await tavern.wren.slash("leaderboard")).text
    assert "Tom has 500 mina" in (await tavern.wren.slash("balance", member=tavern.tom)).text


async def test_a_file_that_is_not_unicode_is_warned_of_and_its_encoding_can_be_named(tavern):
    gm, file = tavern.gm, ("a.csv", f"id,name,mina\n{tavern.tom.id},Ольга,5".encode("cp1251"))
    guessed = await gm.slash("gm import", file=file)
    assert guessed.confides("\n⚠️ This file is not Unicode") and "`encoding`" in guessed.text
    assert await gm.suggest("gm import", "encoding", "cyr") == ["cp1251"]
    for encoding in ("cp1251", "Cyrillic (cp1251)"):
        preview = await gm.slash("gm import", file=file, encoding=encoding)
        assert preview.confides("Ольга") and "⚠️" not in preview.text
    assert (await gm.slash("gm import", file=file, encoding="runes")).refuses("unknown_encoding")


async def test_every_suggested_encoding_reads_a_roster(tavern):
    encodings = await tavern.gm.suggest("gm import", "encoding", "")
    assert len(encodings) > 10
    for encoding in encodings:
        data = f"id,mina\n{tavern.tom.id},5".encode(encoding)
        assert read_roster(data, 1, encoding).rows[0].amount == 500
