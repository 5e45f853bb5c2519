import asyncio

import pytest

from bot.engine.admin import books, retiring, settings
from bot.engine.economy import payments
from bot.engine.moving_in import cast, claims, removing
from bot.engine.people import characters, members, news, unclaimed
from bot.errors import Refusal
from bot.rosters.reading import read_roster
from tests.support.dice import totals
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, WREN
from tests.support.refusals import refused, words_of
from tests.support.rosters import approve, bring_in, by_name, claim, previewed

SHEET = by_name(
    ("Hilda", "@BRYNJA", 1250), ("Ylva", "brynja", 30), ("Hilda", "tom", 7), ("Dáin", "T. Oak", 40)
)


async def waiting(inn, server=SERVER):
    page = await inn.engine.scan(server, claims.page, 0)
    return [(row.name, row.player, row.balance / 100) for row in page.rows]


async def test_unclaimed_characters_count_in_the_books_but_neither_play_nor_lead(inn):
    assert len((await previewed(inn, SHEET)).plan.unclaimed) == 4
    await bring_in(inn, SHEET)
    assert (await inn.engine.scan(SERVER, books.open_books)).in_purses == 132700
    assert await inn.leaders() == []
    with refused("no_such_character"):
        await inn.open(BRYNJA, "craps", 5, character="Hilda")
    await claim(inn, TOM)
    assert await inn.leaders() == ["Hilda"]


async def test_a_first_act_that_is_a_claim_earns_no_starting_purse(inn):
    await bring_in(inn, SHEET)
    await claim(inn, BRYNJA)
    await claim(inn, TOM, "hilda")
    assert await inn.purses_of(BRYNJA) == {"Hilda": 1250, "Ylva": 30}
    assert await inn.purses_of(TOM) == {"Hilda": 7}
    with refused("nothing_to_claim"):
        await inn.act(BRYNJA, claims.claim_own)


async def test_a_look_at_the_purse_first_comes_to_the_same(inn):
    await bring_in(inn, SHEET)
    await inn.act(BRYNJA, members.welcome)
    await claim(inn, BRYNJA)
    assert await inn.purses_of(BRYNJA) == {"Hilda": 1250, "Ylva": 30}


@pytest.mark.parametrize(("roll", "purses"), [(7, [1250, 5, 30]), (2, [1240, 0, 30])])
async def test_a_bet_first_keeps_its_result_but_not_the_starting_purse(inn, roll, purses):
    await bring_in(inn, SHEET)
    inn.dice.load(*totals(roll))
    match = await inn.open(BRYNJA, "craps", 10)
    await claim(inn, BRYNJA)
    held = await inn.purses_of(BRYNJA)
    assert [held[name] for name in ("Hilda", "Brynja", "Ylva")] == purses
    await inn.void(match)
    assert sum((await inn.purses_of(BRYNJA)).values()) == 1280


async def test_paying_the_starting_purse_away_and_claiming_the_poorest_first_gains_nothing(inn):
    await bring_in(inn, SHEET)
    await inn.act(BRYNJA, payments.pay, WREN, 10000)
    for name in ("Ylva", "Hilda"):
        await claim(inn, BRYNJA, name)
    assert sum((await inn.purses_of(BRYNJA)).values()) == 1180


async def test_a_member_from_before_the_import_keeps_their_purse_and_is_told_once(inn):
    await inn.act(BRYNJA, members.welcome)
    await bring_in(inn, by_name(("Brynja", "brynja", 5)))
    told = [await inn.engine.write(SERVER, news.tell, BRYNJA) for _ in range(2)]
    assert [len(each.waiting) for each in told] == [1, 0]
    await claim(inn, BRYNJA)
    await inn.act(BRYNJA, members.welcome)
    assert await inn.purses_of(BRYNJA) == {"Brynja": 5, "Brynja 2": 100}


async def test_playing_while_a_claim_waits_earns_no_starting_purse_unless_it_is_refused(inn):
    await bring_in(inn, SHEET)
    his, hers = [await inn.act(user, claims.claim, "Dáin") for user in (THRAIN, WREN)]
    for user in (THRAIN, WREN):
        await inn.act(user, members.welcome)
    await inn.act(GM, claims.answer, hers.claim.member_id, hers.claim.character_id, approved=False)
    await approve(inn, his)
    assert [await inn.purses_of(user) for user in (THRAIN, WREN)] == [{"Dáin": 40}, {"Wren": 100}]


async def test_claims_and_approvals_at_once_give_a_character_once(inn):
    await bring_in(inn, SHEET)
    rivals = [await inn.act(user, claims.claim, "Ylva") for user in (THRAIN, WREN)]
    acts = [approve(inn, each) for each in rivals * 2] + [inn.act(GM, cast.give, "Ylva", TOM)]
    outcomes = await asyncio.gather(*acts, return_exceptions=True)
    assert sum(isinstance(each, Refusal) for each in outcomes) == len(acts) - 1
    names = [await inn.read(characters.names, user.id) for user in (BRYNJA, THRAIN, TOM, WREN)]
    assert sorted(names) == [[], [], [], ["Ylva"]]
    assert await inn.sql("SELECT * FROM claims") == []


async def test_namesakes_are_told_apart_by_their_players(inn):
    await bring_in(inn, SHEET)
    labels = await inn.read(unclaimed.labels, TOM)
    assert labels == ["Hilda (tom)", "Hilda (@BRYNJA)", "Ylva", "Dáin"]
    with refused("unclaimed_namesakes", "`Hilda (tom)`"):
        await inn.act(WREN, claims.claim, "Hilda")
    assert (await inn.act(WREN, claims.claim, labels[0])).character.balance == 700
    with refused("no_such_unclaimed"):
        await inn.act(WREN, claims.claim, "Hild")


async def test_suggestions_reach_any_row_of_a_long_sheet_and_put_ones_own_first(inn):
    rows = [(f"Guard {number}", "", 1) for number in range(60)]
    odd = [("Guárd (old)", "Sam (Sammy)", 2), ("Guárd (old)", "tom", 3), ("100% Hob", "", 4)]
    await bring_in(inn, by_name(*rows, *odd))
    assert (await inn.read(unclaimed.labels, TOM, "GUARD"))[0] == "Guárd (old) (tom)"
    assert len(await inn.read(unclaimed.labels, WREN, "")) == unclaimed.MOST_SUGGESTED
    assert await inn.read(unclaimed.labels, WREN, "rd 59") == ["Guard 59"]
    assert await inn.read(unclaimed.labels, WREN, "%\0") == ["100% Hob"]
    label = "Guárd (old) (Sam (Sammy))"
    assert label in await inn.read(unclaimed.labels, WREN, "guard (old) (s")
    assert (await inn.act(WREN, claims.claim, label)).character.balance == 200


async def test_a_member_has_only_so_many_claims_waiting(inn):
    await bring_in(inn, by_name(*((f"Twin {number}", "", 1) for number in range(26))))
    await inn.act(GM, settings.set_up, {"log_channel_id": 1}, None)
    for number in range(25):
        await inn.act(WREN, claims.claim, f"Twin {number}")
    await inn.act(WREN, claims.claim, "Twin 0")
    assert await inn.sql("SELECT count(*) FROM outbox WHERE topic = 'claim'") == [(25,)]
    with refused("too_many_claims"):
        await inn.act(WREN, claims.claim, "Twin 25")


async def test_importing_again_sets_the_same_character_claimed_given_or_renamed(inn):
    await bring_in(inn, SHEET)
    await claim(inn, BRYNJA)
    await inn.act(BRYNJA, characters.rename, "Hildegard", "Hilda")
    await inn.act(GM, cast.give, "Ylva", WREN, BRYNJA)
    await bring_in(inn, [row._replace(amount=row.amount + 100) for row in SHEET])
    assert await inn.purses_of(BRYNJA) == {"Hildegard": 1251}
    assert await inn.purses_of(WREN) == {"Ylva": 31}
    assert await waiting(inn) == [("Hilda", "tom", 8), ("Dáin", "T. Oak", 41)]


async def test_importing_again_does_not_revive_a_retired_character(inn):
    await bring_in(inn, SHEET)
    await claim(inn, BRYNJA)
    await inn.act(BRYNJA, retiring.retire, "Ylva", None)
    plan = (await previewed(inn, SHEET[1:])).plan
    assert (plan.changes, [why.kind for _, why in plan.skipped]) == ([], ["row_has_retired"])


@pytest.mark.parametrize("has_namesake", [False, True])
async def test_a_row_that_gains_an_id_hands_its_character_over(inn, has_namesake):
    await bring_in(inn, SHEET)
    if has_namesake:
        await inn.act(THRAIN._replace(name="Dáin"), members.welcome)
    for _ in range(2):
        await bring_in(inn, [SHEET[3]._replace(user_id=THRAIN.id)])
    assert (await inn.purses_of(THRAIN))["Dáin"] == 40
    assert len(await waiting(inn)) == 3


async def test_unclaimed_characters_survive_export_and_import_here_and_elsewhere(inn):
    await bring_in(inn, [*SHEET, *by_name(("=Orphan", "", 3), ("Zero", "12345", 0))])
    await claim(inn, TOM)
    balances, _ = await inn.engine.scan(SERVER, books.export_files)
    roster = read_roster(balances.data, SERVER)
    assert (roster.skipped, (await previewed(inn, roster.rows)).plan.changes) == ([], [])
    respelt = [row._replace(member_name="somebody") for row in roster.rows]
    assert (await previewed(inn, respelt)).plan.changes == []
    await bring_in(inn, roster.rows, SERVER + 1)
    assert await waiting(inn, SERVER + 1) == await waiting(inn) != []


async def test_undoing_an_import_removes_those_still_unclaimed_and_empties_the_rest(inn):
    first = await bring_in(inn, SHEET)
    await inn.undo(await bring_in(inn, by_name(("Dáin", "T. Oak", 99), ("Hob", "", 0))))
    assert (await waiting(inn))[3:] == [("Dáin", "T. Oak", 40)]
    await claim(inn, TOM)
    assert "removes 3 characters" in words_of((await inn.undo(first)).advice[0])
    assert (await waiting(inn), await inn.purses_of(TOM)) == ([], {"Hilda": 100})
    assert await inn.house() == 0


async def test_removing_a_row_takes_its_mina_out_once(inn):
    entry = await bring_in(inn, SHEET)
    await inn.act(WREN, claims.claim, "Dáin")
    await inn.confirm(GM, removing.REMOVE, await inn.act(GM, removing.ask_to_remove, "Dáin"))
    assert (await inn.engine.scan(SERVER, books.open_books)).in_purses == 128700
    assert (await inn.engine.scan(SERVER, claims.page, 0)).claims == []
    await inn.undo(entry)
    assert await inn.house() == 0


async def test_a_character_claimed_since_the_preview_is_not_removed(inn):
    await bring_in(inn, SHEET)
    asked = await inn.act(GM, removing.ask_to_remove, "Ylva")
    await claim(inn, BRYNJA)
    with refused("no_longer_unclaimed"):
        await inn.confirm(GM, removing.REMOVE, asked)


async def test_what_a_member_claimed_is_erased_and_stays_gone_until_they_return(inn):
    entry = await bring_in(inn, SHEET)
    await claim(inn, BRYNJA)
    await previewed(inn, SHEET)
    exported = await inn.exported(BRYNJA)
    assert all(words in exported for words in ("@BRYNJA", "Ylva", "125000"))
    assert "T. Oak" not in exported
    await inn.forget(BRYNJA)
    await bring_in(inn, SHEET)
    stored = (await inn.everything()).lower()
    assert "brynja" not in stored and "ylva" not in stored
    assert [player for _, player, _ in await waiting(inn)] == ["tom", "T. Oak"]
    await inn.undo(entry)
    assert await inn.house() == 0
    await inn.act(BRYNJA, members.welcome)
    assert (await previewed(inn, SHEET)).plan.roster.skipped == []


async def test_an_approved_claims_player_name_is_exported_erased_and_stays_gone(inn):
    await bring_in(inn, SHEET)
    await approve(inn, await inn.act(THRAIN, claims.claim, "Dáin"))
    await previewed(inn, SHEET)
    assert "T. Oak" in await inn.exported(THRAIN)
    await inn.forget(THRAIN)
    await bring_in(inn, SHEET)
    stored = (await inn.everything()).lower()
    assert not any(words in stored for words in ("oak", "dáin", "thráin"))


async def test_claiming_and_forgetting_neither_shows_nor_changes_an_unclaimed_row(inn):
    await bring_in(inn, SHEET)
    before = await inn.sql("SELECT * FROM sheet_rows"), await waiting(inn)
    impostor = WREN._replace(username="brynja")
    await inn.act(impostor, claims.claim_own)
    await inn.act(impostor, claims.claim, "Dáin")
    assert "T. Oak" not in await inn.exported(impostor)
    await inn.forget(impostor)
    assert (await inn.sql("SELECT * FROM sheet_rows"), await waiting(inn)) == before
    assert await inn.sql("SELECT * FROM claims") == []
    assert (await previewed(inn, SHEET)).plan.roster.skipped == []


async def test_gms_hear_once_of_rows_that_a_forget_left_and_can_erase_them_for_good(inn):
    await bring_in(inn, SHEET)
    assert "Ylva" in await inn.exported(BRYNJA)
    for _ in range(2):
        await inn.forget(BRYNJA)
    ((number,),) = await inn.sql("SELECT number FROM entries WHERE kind = 'forget'")
    await inn.agree(GM, removing.REMOVE_REQUESTED, number)
    await bring_in(inn, SHEET)
    stored = (await inn.everything()).lower()
    assert "brynja" not in stored and "ylva" not in stored
    with refused("none_left_to_remove"):
        await inn.ask(GM, removing.REMOVE_REQUESTED, number)


async def test_a_removed_row_leaves_no_name(inn):
    await bring_in(inn, SHEET)
    await previewed(inn, SHEET)
    await inn.confirm(GM, removing.REMOVE, await inn.act(GM, removing.ask_to_remove, "Dáin"))
    stored = await inn.everything()
    assert "Dáin" not in stored and "Oak" not in stored


@pytest.mark.parametrize("username", ["wren", "brynja_", "brynjа", ""])
async def test_only_the_same_username_matches(inn, username):
    await bring_in(inn, [*SHEET, *by_name(("Nobody's", "", 1))])
    impostor = WREN._replace(name="brynja", username=username)
    for name in ("Ylva", "Nobody's"):
        assert not (await inn.act(impostor, claims.claim, name)).is_matching
    with refused("nothing_to_claim"):
        await inn.act(impostor, claims.claim_own)


@pytest.mark.parametrize(
    ("before", "warning"),
    [
        ("waiting", "claimed_under_another_name"),
        ("refused", "claimed_under_another_name"),
        ("given", "claimed_under_another_name"),
        ("forgotten", "claims_were_erased"),
        ("joined", "joined_after_import"),
        ("rival", "username_changed_hands"),
    ],
)
async def test_a_doubtful_match_has_a_warning_and_is_not_approved_in_bulk(inn, before, warning):
    await bring_in(inn, SHEET)
    await inn.act(BRYNJA, claims.claim_own, inn.now - 1)
    if before in ("waiting", "refused", "forgotten"):
        first = (await inn.act(WREN, claims.claim, "Dáin")).claim
    if before == "refused":
        await inn.act(GM, claims.answer, first.member_id, first.character_id, approved=False)
    elif before == "forgotten":
        await inn.forget(WREN)
    elif before == "given":
        await inn.act(GM, cast.give, "Dáin", WREN)
    elif before == "rival":
        await inn.act(TOM, claims.claim_own)
    joined_at = inn.now + (1 if before == "joined" else -1)
    doubtful = await inn.act(WREN._replace(username="tom"), claims.claim, "Hilda", joined_at)
    assert [each.kind for each in doubtful.warnings] == [warning]
    clear = await inn.read(claims.clear_claims, inn.now)
    assert len(await inn.act(GM, claims.approve_matching, [*clear, doubtful.claim])) == 2
    assert await inn.purses_of(BRYNJA) == {"Hilda": 1250, "Ylva": 30}
    assert ("Hilda", "tom", 7) in await waiting(inn)


async def test_a_starting_purse_left_with_a_friend_keeps_a_claim_from_going_through(inn):
    await bring_in(inn, SHEET)
    await inn.act(TOM, payments.pay, WREN, 10000)
    (warning,) = (await inn.act(TOM, claims.claim, "Hilda")).warnings
    assert (warning.kind, warning.values) == ("starting_purse_is_gone", {"amount": 9300})
    assert await inn.read(claims.clear_claims, inn.now) == []
    await inn.act(WREN, payments.pay, TOM, 9300)
    assert len(await inn.read(claims.clear_claims, inn.now)) == 1


async def test_a_claim_needs_no_accents(inn):
    await bring_in(inn, SHEET)
    assert (await inn.act(WREN, claims.claim, "dain")).character.name == "Dáin"


async def test_a_member_hears_of_a_refusal_before_they_can_claim_again(inn):
    await bring_in(inn, SHEET)
    first = (await inn.act(WREN, claims.claim, "Dáin")).claim
    await inn.act(GM, claims.answer, first.member_id, first.character_id, approved=False)
    with refused("claim_was_refused"):
        await inn.act(WREN, claims.claim, "Dáin")
    assert (await inn.engine.write(SERVER, news.tell, WREN)).denied == ["Dáin"]
    assert (await inn.act(WREN, claims.claim, "Dáin")).character.name == "Dáin"
