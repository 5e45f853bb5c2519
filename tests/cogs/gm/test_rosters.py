import csv
import io

import pytest

from bot.rosters.reading import read_roster
from bot.store.records.servers import PREVIEWS
from bot.ui.card import LONGEST_TEXT, length
from tests.support.components import text_of
from tests.support.roster_files import ONE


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
        "1 character will be unclaimed",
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


async def test_tills_are_exported_and_never_come_back_as_characters(tavern):
    await tavern.gm.slash("gm tavern open", name="=Anvil", owner=tavern.wren)
    await tavern.wren.slash("tavern deposit", tavern="=Anvil", amount=12.5)
    export = await tavern.gm.slash("gm export")
    tills = await export.download("tills.csv")
    assert tills.decode().split()[1:] == ['"tavern:1","\'=Anvil","12.5"']
    assert b"Anvil" not in await export.download("balances.csv")
    assert (await tavern.gm.slash("gm import", file=("t.csv", tills))).refuses("file_of_tills")


async def test_an_import_asks_about_a_members_first_character_and_names_no_one_guest(tavern):
    await tavern.brynja.slash("balance")
    rows = f"id,character,mina\n{tavern.brynja.id},Sigrún,2400\n{tavern.tom.id},,500"
    preview = await tavern.gm.slash("gm import", file=("purses.csv", rows.encode()))
    assert f"may be Brynja (<@{tavern.brynja.id}>, 100 mina)" in preview.text
    assert list(preview.buttons) == ["Same character", "New character", "Cancel"]
    await tavern.gm.press(preview, "Same character")
    assert "was Brynja): 100 → 2,400 mina" in preview.text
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


def two_balances(tavern):
    rows = f"{tavern.tom.id},Hob,1,20\n{tavern.wren.id},Vex,3,40\n,Pip,5,60"
    return "purses.csv", f"Discord ID,Character,Gold,Current Mina\n{rows}".encode()


async def stored_previews(tavern):
    return await tavern.bot.engine.scan(tavern.server.id, PREVIEWS.where)


async def test_guesses_come_first_and_another_column_can_be_chosen_after_a_restart(tavern):
    preview = await tavern.gm.slash("gm import", file=two_balances(tavern), reason="the move")
    await tavern.gm.choose(preview, "Blank id: member above")
    assert preview.text.splitlines()[1:3] == [
        "⚠️ I read balances from `Current Mina`, and not `Gold`.",
        "⚠️ I gave Pip (row 4) to the member above.",
    ]
    first_confirm = preview.buttons["Confirm"]
    await tavern.restart()
    await tavern.gm.choose(preview, "Balances from Gold")
    await tavern.gm.choose(preview, "Blank id: unclaimed")
    assert "⚠️" not in preview.text and "Pip (no player): 5 mina" in preview.text
    assert (await tavern.gm.press_stale(preview, first_confirm)).refuses("preview_gone")
    assert len(await stored_previews(tavern)) == 1
    await tavern.gm.press(preview, "Confirm")
    assert await tavern.tom.balance() == "Hob has 1 mina"
    assert "the move" in (await tavern.gm.slash("gm log")).text
    assert await stored_previews(tavern) == []


async def test_two_amounts_for_one_purse_leave_the_columns_to_choose(tavern):
    rows = f"id,Hero,Mina\n{tavern.tom.id},Hob,1\n{tavern.tom.id},Vex,2"
    preview = await tavern.gm.slash("gm import", file=("a.csv", rows.encode()))
    assert preview.confides("Keep one") and list(preview.buttons) == ["Cancel"]
    await tavern.gm.choose(preview, "Characters from Hero")
    await tavern.gm.press(preview, "Confirm")
    assert await tavern.tom.balance() == "Hob has 1 mina"


@pytest.mark.parametrize("listed_as", ["id", "username"])
async def test_a_member_in_a_column_that_was_not_chosen_is_still_erased(tavern, listed_as):
    tom = tavern.tom
    header, first, second = {
        "id": ("Discord ID,Owner ID", f"{tavern.wren.id},", f"{tavern.thrain.id},{tom.id}"),
        "username": ("Username,Player", "ann,", "bo,Tom"),
    }[listed_as]
    file = ("a.csv", f"{header},Name,Mina\n{first},Vex,1\n{second},Hob,2".encode())
    await tom.slash("balance")
    await tavern.gm.slash("gm import", file=file)
    await tom.press(await tom.slash("privacy forget"), "Confirm")
    assert await stored_previews(tavern) == []
    await tavern.gm.slash("gm import", file=file)
    (stored,) = await stored_previews(tavern)
    assert str(tom.id) not in repr(stored)


async def test_a_roster_by_name_says_who_is_awaited_and_what_they_do(tavern):
    await tavern.set("currency", "crown")
    rows = "Character,Player,Crowns\nHob,ann,1\nVex,@Ann,2\nPip,bo,3\nTill,,4"
    preview = await tavern.gm.slash("gm import", file=("a.csv", rows.encode()))
    for words in (
        "4 characters will be unclaimed.",
        "`/character claim`",
        "those with no player",
        "Hob (ann): 1 crown",
    ):
        assert preview.confides(words)


async def test_members_with_no_name_are_shown_by_their_mention(tavern):
    preview = await tavern.gm.slash("gm import", file=("a.csv", f"id,mina\n{ONE},5".encode()))
    assert f"\n<@{ONE}>: new → 5 mina" in preview.text and "Guest" not in preview.text


async def test_the_most_troubled_file_fits_one_message_with_every_warning(tavern):
    wide, stars = "🎲" * 60, "*" * 60
    claims = ("Discord ID", "Character", "Player", "Mina")
    lines = [",".join(f"{claim} ({number}{wide})" for claim in claims for number in range(9))]
    for number in range(300):
        member = "" if number % 4 else ONE // 1000 * 1000 + number * 1001
        player = f"{stars}{number}" * (number % 4 == 2)
        cells = (member, f"{stars}{number}", player, ("1.5", "1.255", "-1")[number % 3])
        lines.append(",".join(str(cell) for cell in cells for _ in range(9)))
    preview = await tavern.gm.slash("gm import", file=("a.csv", "\n".join(lines).encode()))
    assert preview.text.count("⚠️") == 7 and preview.files == ["preview.csv"]
    assert length(text_of(preview.stored.components)) <= LONGEST_TEXT - 200
    assert max(map(length, preview.options)) <= 100


def sheet(rows):
    return "a.csv", f"Character,Player,Mina\n{rows}".encode()


async def test_a_row_skipped_for_its_balance_is_named(tavern):
    preview = await tavern.gm.slash("gm import", file=sheet("Hob,ann,1\nGorm,bo,-20\nSif,cy,"))
    assert preview.confides("Skipped row 3 (Gorm): its balance is -20")
    assert preview.confides("Skipped row 4 (Sif): it has no balance")


@pytest.mark.parametrize("by_id", [True, False])
async def test_a_skipped_row_is_erased_with_its_member(tavern, by_id):
    tom = tavern.tom
    file = sheet(f"Hob,ann,1\nGorm,{tom.id if by_id else 'tom'},-20")
    await tom.slash("craps", stake=5)
    assert "Gorm" in (await tavern.gm.slash("gm import", file=file)).text
    await tom.press(await tom.slash("privacy forget"), "Confirm")
    assert await stored_previews(tavern) == []
    await tavern.gm.slash("gm import", file=file)
    (stored,) = await stored_previews(tavern)
    assert ("Gorm" in repr(stored)) != by_id  # the username may be somebody else's by now


async def exported_with(tavern, edit):
    await tavern.tom.slash("character create", name="Hob")
    header, row = (await (await tavern.gm.slash("gm export")).download("balances.csv")).splitlines()
    return await tavern.gm.slash("gm import", file=("a.csv", header + b"\n" + edit(row)))


async def test_a_name_changed_in_an_export_is_not_ignored_in_silence(tavern):
    preview = await exported_with(tavern, lambda row: row.replace(b"Hob", b"Vex"))
    assert preview.confides("I went by `purse_id`, and read Vex as Hob.")


async def test_a_row_copied_in_an_export_is_told_to_lose_its_purse_id(tavern):
    answer = await exported_with(tavern, lambda row: row + b"\n" + row.replace(b"Hob", b"Vex"))
    assert answer.confides("Row 2 and row 3 have the same `purse_id`")


async def test_a_member_changed_in_an_export_is_asked_about(tavern):
    tom, wren = (str(each.id).encode() for each in (tavern.tom, tavern.wren))
    preview = await exported_with(tavern, lambda row: row.replace(tom, wren))
    assert preview.confides(f"may be Hob (<@{tavern.tom.id}>, 100 mina)")
    await tavern.gm.press(preview, "Same character")
    assert preview.confides(f"Hob (stays with <@{tavern.tom.id}>): 100 mina")
    assert preview.confides("does not move a character")


async def test_two_amounts_for_a_named_character_are_not_told_to_name_one(tavern):
    answer = await tavern.gm.slash("gm import", file=sheet("Hob,ann,1\nHob,ann,2"))
    assert answer.confides("give them names that differ")


async def test_a_blank_player_read_another_way_than_last_time_is_asked_about(tavern):
    gm, file = tavern.gm, sheet("Hob,ann,1\nVex,,2")
    preview = await gm.slash("gm import", file=file)
    await gm.choose(preview, "Blank player: as above")
    await gm.press(preview, "Confirm")
    again = await gm.slash("gm import", file=file)
    assert again.confides("Vex (no player) may be Vex (ann, 2 mina)")
    await gm.choose(again, "Blank player: as above")
    assert again.confides("0 purses to set") and "⚠️" not in again.text


async def test_purses_in_use_are_answered_singly_or_together_and_losses_come_first(tavern):
    gm, players = tavern.gm, {"Hob": tavern.tom, "Vex": tavern.wren, "Sif": tavern.brynja}

    async def preview_of(mina):
        rows = "".join(f"{member.id},{name},{mina}\n" for name, member in players.items())
        return await gm.slash("gm import", file=("a.csv", f"id,character,mina\n{rows}".encode()))

    await gm.press(await preview_of(10), "Confirm")
    for member, amount in zip(players.values(), (1, 50, 7), strict=True):
        await gm.slash("gm grant", member=member, amount=amount)
    preview = await preview_of(15)
    assert preview.text.splitlines()[2].endswith("has 60 mina. Sheet: 10 → 15")
    assert "Confirm" not in preview.buttons
    await gm.press(preview, "Set every purse")
    assert preview.confides("3 purses to set · 2 going down")
    await gm.press(preview, "Choose again")
    await tavern.restart()
    await gm.choose(preview, "Only Sif (row 4)")
    first_press = preview.buttons["Set to the sheet"]
    await gm.press(preview, "Set to the sheet")
    assert (await gm.press_stale(preview, first_press)).refuses("preview_gone")
    await gm.press(preview, "Add the difference")
    assert preview.text.index("17 → 15") < preview.text.index("11 → 16")
    await gm.press(preview, "Confirm")
    assert await tavern.wren.balance() == "Vex has 65 mina"


async def test_many_questions_are_listed_in_a_file(tavern):
    gm, rows = tavern.gm, "".join(f"Hob {number},p{number},5\n" for number in range(40))
    await gm.press(await gm.slash("gm import", file=sheet(rows)), "Confirm")
    preview = await gm.slash("gm import", file=sheet(rows.replace("Hob", "Vex")))
    assert b'"Vex 39","p39","Hob 39","p39","5"' in await preview.download("questions.csv")
