import csv
import io


def roster(scene):
    rows = f"{scene.brynja.id};Brynja;1.250,00\n;Old Tom;7,5\n"
    rows += f"<@{scene.thrain.id}>;Dáin;40 mina\nTOTAL;;1.297,50"
    return "purses.csv", f"Winter\nDiscord ID;Character;Mina\n{rows}".encode("cp1252")


async def test_import_previews_every_row_then_sets_the_purses(scene):
    await scene.gm.press(await scene.gm.slash("gm import", file=roster(scene)), "Cancel")
    preview = await scene.gm.slash("gm import", file=roster(scene))
    for words in (
        "3 purses to set",
        "new → 1,250 mina",
        "Dáin",
        "merged cell",
        "row 1: it is a title",
        "row 6: it is a total",
    ):
        assert preview.refuses(words)
    await scene.gm.press(preview, "Confirm")
    assert await scene.brynja.balance() == "Brynja has 1,250 mina"
    assert (
        "0 purses to set · 3 already right"
        in (await scene.gm.slash("gm import", file=roster(scene))).text
    )
    assert (await scene.gm.slash("gm import", file=("a.csv", b"x" * (10 * 2**20 + 1)))).refuses(
        "over 10 MiB"
    )


async def test_a_long_import_shows_progress_and_lists_every_change_in_a_file(scene):
    rows = "".join(f"{500000000000000001 + number},{number}\n" for number in range(3000))
    preview = await scene.gm.slash("gm import", file=("big.csv", f"id,mina\n{rows}".encode()))
    assert "Step 1 of 2" in str(scene.requests("POST", "callback")[-1].json)
    assert (await preview.download("preview.csv")).count(b"\n") == 3001
    assert "Step" not in preview.text and not scene.gm.last.followups
    await scene.gm.press(preview, "Confirm")
    assert "changing 2,999 purses" in preview.text


async def test_export_has_no_formulas_and_imports_back(scene):
    await scene.brynja.slash("character create", name="=SUM(A1)")
    await scene.brynja.slash("pay", member=scene.thrain, amount=1.5, note="@cmd")
    export = await scene.gm.slash("gm export")
    balances, ledger = [await export.download(name) for name in ("balances.csv", "ledger.csv")]
    rows = list(csv.reader(io.StringIO((balances + ledger[3:]).decode("utf-8-sig"))))
    assert [f"<@{scene.brynja.id}>", "'=SUM(A1)", "98.5"] in [
        row[:3] for row in rows
    ] and "'@cmd" in [row[-1] for row in rows]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert "0 purses to set" in (await scene.gm.slash("gm import", file=("b.csv", balances))).text


async def test_an_import_warns_of_characters_left_beside_it_and_names_no_one_guest(scene):
    await scene.brynja.slash("balance")
    rows = f"id,character,mina\n{scene.brynja.id},Sigrún,2400\n{scene.tom.id},,500"
    preview = await scene.gm.slash("gm import", file=("purses.csv", rows.encode()))
    assert "does not name: Brynja (100 mina)." in preview.text
    await scene.gm.press(preview, "Confirm")
    assert f"<@{scene.tom.id}> 500 mina" in (await scene.wren.slash("leaderboard")).text
    assert "Tom has 500 mina" in (await scene.wren.slash("balance", member=scene.tom)).text
