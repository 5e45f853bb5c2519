import pytest

from bot.engine.admin import books, retiring
from bot.engine.core.confirmations import Asked
from bot.engine.moving_in import cast, imports
from bot.engine.people import characters, members
from bot.rosters.reading import read_roster
from bot.rosters.roster import Row
from bot.store.queries.people import unclaimed
from tests.support.inn import BRYNJA, GM, SERVER, TOM, WREN, Inn, guest
from tests.support.long_jobs import cut_short, make_pieces_tiny
from tests.support.rosters import answer, bring_in, by_name, claim, confirm, previewed
from tests.support.sqlite_steps import counting_steps


def by_id(*rows):
    return [
        Row(f"row {number}", user.id, character, mina * 100)
        for number, (user, character, mina) in enumerate(rows, 2)
    ]


async def unasked(inn, rows):
    asked = await previewed(inn, rows)
    assert not asked.plan.has_questions
    return await confirm(inn, asked)


async def pairs(inn, rows):
    found = (await previewed(inn, rows)).plan.lookalikes
    return {each.row.character: each.known.name for each in found}


async def waiting(inn):
    return [(each.name, each.player, each.balance / 100) for each in await inn.read(unclaimed)]


async def test_correcting_one_balance_leaves_every_other_purse_alone(inn):
    await unasked(inn, by_id((TOM, "Hob", 500), (WREN, "Vex", 300)))
    await inn.give(TOM, 70)
    await unasked(inn, by_id((TOM, "Hob", 500), (WREN, "Vex", 30)))
    assert await inn.mina(TOM, WREN) == [570, 30]


@pytest.mark.parametrize(
    ("played", "given", "after"),
    [(70, "set", 400), (70, "add", 470), (70, "leave", 570), (70, "every", 400), (-450, "add", 0)],
)
async def test_a_purse_and_row_that_both_changed_wait_for_the_gm(inn, played, given, after):
    await unasked(inn, by_id((TOM, "Hob", 500)))
    await inn.give(TOM, played)
    sheet = by_id((TOM, "Hob", 400))
    asked = await confirm(inn, await previewed(inn, sheet))
    assert isinstance(asked, Asked) and await inn.mina(TOM) == 500 + played
    await confirm(inn, await answer(inn, asked, given))
    await unasked(inn, sheet)
    assert await inn.mina(TOM) == after


async def test_winnings_that_one_import_left_are_asked_about_at_the_next(inn):
    await unasked(inn, by_id((TOM, "Hob", 500)))
    await inn.give(TOM, 70)
    await bring_in(inn, by_id((TOM, "Hob", 400)), purses="leave")
    await bring_in(inn, by_id((TOM, "Hob", 410)), purses="add")
    assert await inn.mina(TOM) == 580


async def test_an_undo_restores_the_earlier_amount(inn):
    await unasked(inn, by_id((TOM, "Hob", 500)))
    await inn.give(TOM, 70)
    await inn.undo(await bring_in(inn, by_id((TOM, "Hob", 900)), purses="add"))
    await bring_in(inn, by_id((TOM, "Hob", 600)), purses="add")
    assert await inn.mina(TOM) == 670


async def test_with_nothing_remembered_only_a_used_purse_is_asked_about(inn):
    await unasked(inn, by_id((TOM, "Hob", 500), (WREN, "Vex", 300)))
    await inn.sql("DELETE FROM imported_rows")  # as in a database from release 2
    await inn.give(TOM, 70)
    asked = await previewed(inn, by_id((TOM, "Hob", 500), (WREN, "Vex", 30)))
    asked = await answer(inn, asked, "add")
    assert [(each.name, each.earlier) for each in asked.plan.undecided] == [("Hob", None)]
    await confirm(inn, await answer(inn, asked, "leave"))
    assert await inn.mina(TOM, WREN) == [570, 30]


async def test_an_export_has_no_earlier_amount_and_leaves_none(inn):
    sheet = by_id((TOM, "Hob", 500))
    await unasked(inn, sheet)
    await inn.give(TOM, 70)
    balances, _ = await inn.engine.scan(SERVER, books.export_files)
    edited = [row._replace(amount=50000) for row in read_roster(balances.data, SERVER).rows]
    assert [each.earlier for each in (await previewed(inn, edited)).plan.undecided] == [None]
    await bring_in(inn, [edited[0]._replace(amount=100)])
    await unasked(inn, sheet)
    assert await inn.mina(TOM) == 1


async def test_an_answer_is_not_taken_for_a_purse_that_the_gm_was_not_shown(inn):
    await unasked(inn, by_id((TOM, "Hob", 5), (WREN, "Vex", 5)))
    await inn.give(TOM, 1)
    asked = await previewed(inn, by_id((TOM, "Hob", 1), (WREN, "Vex", 1)))
    await inn.give(WREN, 900)
    asked = await answer(inn, asked, "set")
    assert [each.name for each in asked.plan.undecided] == ["Vex", "Hob"]


async def test_play_in_a_purse_that_is_left_alone_does_not_disturb_the_preview(inn):
    await unasked(inn, by_id((TOM, "Hob", 5), (WREN, "Vex", 5)))
    asked = await previewed(inn, by_id((TOM, "Hob", 5), (WREN, "Vex", 1)))
    await inn.give(TOM, 9)
    await confirm(inn, asked)
    assert await inn.mina(TOM, WREN) == [14, 1]


@pytest.mark.parametrize("name", ["Hob", None])
async def test_a_row_with_an_id_keeps_its_character_whatever_their_member_does(inn, name):
    sheet = by_id((TOM, name, 500))
    await unasked(inn, sheet)
    await inn.act(TOM, characters.rename, "Sly", None)
    await inn.act(TOM, characters.create, "Hob", None)
    await unasked(inn, sheet)
    assert await inn.purses_of(TOM) == {"Sly": 500, "Hob": 0}


@pytest.mark.parametrize("made_again", [False, True])
async def test_retiring_a_character_does_not_earn_their_row_again(inn, made_again):
    sheet = by_id((TOM, "Hob", 500))
    await unasked(inn, sheet)
    await inn.act(TOM, characters.create, "Heir", None)
    await inn.agree(TOM, retiring.RETIRE, "Hob", "Heir")
    if made_again:
        await inn.act(TOM, characters.create, "Hob", None)
    await unasked(inn, sheet)
    assert sum((await inn.purses_of(TOM)).values()) == 500


async def test_the_same_character_takes_the_new_spelling_until_that_is_undone(inn):
    old, new = by_name(("Ironhnad", "an", 50)), by_name(("Ironhand", "ann", 60))
    await unasked(inn, old)
    entry = await bring_in(inn, new, characters="same")
    assert await waiting(inn) == [("Ironhand", "ann", 60)]
    assert await pairs(inn, new) == {}
    await inn.undo(entry)
    assert await waiting(inn) == [("Ironhnad", "an", 50)]
    await bring_in(inn, new, characters="new")
    assert len(await waiting(inn)) == 2


async def test_a_name_that_a_member_chose_outlasts_a_new_spelling(inn):
    await unasked(inn, by_id((TOM, "Ironhnad", 50)))
    await inn.act(TOM, characters.rename, "Sly", None)
    await bring_in(inn, by_id((TOM, "Ironhand", 50)), characters="same")
    await unasked(inn, by_id((TOM, "Ironhand", 70)))
    assert await inn.purses_of(TOM) == {"Sly": 70}


async def test_a_row_that_gains_an_id_and_loses_its_player_hands_its_character_over(inn):
    await unasked(inn, by_name(("Hob", "ann", 50)))
    await bring_in(inn, by_id((TOM, "Hob", 50)), characters="same")
    assert (await inn.purses_of(TOM), await waiting(inn)) == ({"Hob": 50}, [])


@pytest.mark.parametrize("later", [by_id((WREN, "Hob", 50)), by_name(("Hob", "ann", 50))])
async def test_a_members_character_stays_theirs_when_their_rows_id_changes(inn, later):
    await unasked(inn, by_id((TOM, "Hob", 50)))
    await bring_in(inn, later, characters="same")
    await unasked(inn, [later[0]._replace(amount=700)])
    assert await inn.sql("SELECT name FROM characters") == [("Hob",)]
    assert await inn.mina(TOM) == 7


async def test_each_row_is_paired_with_its_likeliest_character(inn):
    rows = ("Ylva", "ann", 1), ("Ironhnad", "ann", 1), ("Marrow", "bo", 1), ("Till", "", 1)
    await unasked(inn, by_name(*rows))
    await inn.act(TOM, characters.create, "Ironhand", None)  # in the hope of being taken for them
    rows = ("Sif", "ann", 1), ("Ironhand", "ann", 1), ("Marrow", "cy", 1), ("Pip", "di", 1)
    assert await pairs(inn, by_name(*rows)) == {
        "Sif": "Ylva",
        "Ironhand": "Ironhnad",
        "Marrow": "Marrow",
    }


async def test_of_two_rows_that_may_be_one_character_the_likelier_is_them(inn):
    await unasked(inn, by_name(("Ironhnad", "ann", 5)))
    sheet = by_name(("Pip", "ann", 1), ("Ironhand", "ann", 5))
    assert await pairs(inn, sheet) == {"Pip": "Ironhnad", "Ironhand": "Ironhnad"}
    asked = await answer(inn, await previewed(inn, sheet), "same")
    assert [each.old_name for each in asked.plan.changes] == [None, "Ironhnad"]


async def test_what_is_remembered_is_exported_and_erased_with_its_member(inn):
    await inn.act(BRYNJA, members.welcome)
    await unasked(inn, by_id((TOM, "Ironhnad", 50), (TOM, "Gievn", 1)))
    await bring_in(inn, by_id((TOM, "Ironhand", 50), (TOM, "Given", 1)), characters="same")
    await inn.act(GM, cast.give, "Given", BRYNJA, TOM)
    exported = await inn.exported(TOM)
    assert '"amount": 5000, "member_id": 2, "name": "Ironhand"' in exported
    assert '"old_name": "Ironhnad"' in exported
    await inn.forget(TOM)
    left = await inn.everything()
    assert "Ironh" not in left and "Gievn" not in left
    assert await inn.sql("SELECT * FROM imported_rows") == []


@pytest.mark.parametrize("pieces", [0, 2, 4])
async def test_an_import_that_is_cut_short_still_respells_and_remembers(inn, monkeypatch, pieces):
    await unasked(inn, by_name(("Ironhnad", "ann", 5), ("Marow", "bo", 5)))
    make_pieces_tiny(monkeypatch)
    sheet = by_name(("Ironhand", "ann", 6), ("Marrow", "bo", 7))
    with cut_short(inn, pieces):
        await bring_in(inn, sheet, characters="same")
    assert await waiting(inn) == [("Ironhand", "ann", 6), ("Marrow", "bo", 7)]
    assert [each.earlier for each in (await previewed(inn, sheet)).plan.unchanged] == [600, 700]


@counting_steps
def steps_to_preview(transaction, actor, rows):
    imports.IMPORT.plan(transaction, actor, rows, None)


async def test_finding_a_row_again_takes_no_longer_in_a_larger_roster(tmp_path):
    steps = []
    async with Inn(str(tmp_path / "alehouse.db")) as inn:
        for size in (20, 400):
            sheet = by_id(*((guest(number), "Hob", 5) for number in range(size)))
            await bring_in(inn, sheet)
            steps.append(await inn.act(GM, steps_to_preview, sheet[:20]))
    assert steps[1] < steps[0] * 1.1


@pytest.mark.parametrize("row", [("Sigrún", "", 2400), ("Sigrun", "brynja", 2400)])
async def test_a_retired_characters_corrected_row_is_asked_about_and_not_paid_again(inn, row):
    await bring_in(inn, by_name(("Sigrun", "", 2400)))
    await claim(inn, BRYNJA, "Sigrun")
    await inn.act(BRYNJA, characters.create, "Alt", None)
    await inn.agree(BRYNJA, retiring.RETIRE, "Sigrun", None)
    asked = await previewed(inn, by_name(row, ("Grimm", "", 5)))
    assert [each.known.name for each in asked.plan.lookalikes] == ["Sigrun"]
    plan = (await answer(inn, asked, "same")).plan
    assert [each.name for each in plan.changes] == ["Grimm"]
    assert [each.reason.kind for each in plan.skipped] == ["row_has_retired"]
