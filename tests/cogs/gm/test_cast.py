import discord
import pytest

from tests.support.dice import totals

LONGEST = {"marks": "*_" * 30, "emoji": "🐺" * 60}


def sheet(*rows, header="Character,Player,Mina"):
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    return "cast.csv", "\n".join(lines).encode()


async def bring_in(tavern, *rows, **options):
    preview = await tavern.gm.slash("gm import", file=sheet(*rows, **options))
    if "New character" in preview.buttons:
        await tavern.gm.press(preview, "New character")
    await tavern.gm.press(preview, "Confirm")
    assert "Imported a roster" in preview.text


async def approve_matching(tavern):
    listing = await tavern.gm.slash("gm character unclaimed")
    await tavern.gm.press(listing, "Approve all matching")
    return listing


async def every_page(member, card):
    texts = [card.text]
    while "Next" in card.buttons:
        await member.press(card, "Next")
        texts.append(card.text)
    return "\n".join(texts)


async def test_300_rows_go_in_with_one_confirm_and_each_player_needs_one_press(tavern):
    players = {number: tavern.add(f"player{number}") for number in (7, 149)}
    await bring_in(tavern, *((f"Hero {n}", f"player{n // 2}", n) for n in range(300)))
    listing = await tavern.gm.slash("gm character unclaimed")
    assert "300 unclaimed characters\nThey hold 44,850 mina" in listing.text
    assert (await every_page(tavern.gm, listing)).count("Hero ") == 300
    for number, player in players.items():
        news = await player.slash("balance")
        assert news.confides("2 characters wait for you")
        await tavern.restart()
        await player.press(news, "Claim all")
        assert "waits for a GM" in news.text
        assert "Approved 2 claims" in (await approve_matching(tavern)).text
        assert (await player.slash("help")).confides("100 mina of the starting purse went back")
        assert (await player.slash("character list")).text.splitlines()[1:] == [
            f"Hero {2 * number} {2 * number} mina · active",
            f"Hero {2 * number + 1} {2 * number + 1} mina",
        ]
    assert (await player.press_stale(news, "ale:claim-own")).refuses("nothing_to_claim")


@pytest.mark.parametrize(
    ("command", "options"),
    [("craps", {"stake": 5}), ("craps", {"stake": 500}), ("help", {}), ("leaderboard", {})],
)
async def test_a_member_is_told_once_and_privately_whatever_they_do(tavern, command, options):
    await tavern.brynja.slash("balance")
    await bring_in(tavern, ("Hilda", "@brynja", 1250))
    tavern.dice.load(*totals(7, 7))
    assert (await tavern.brynja.slash(command, **options)).confides("A character waits for you")
    assert "waits" not in (await tavern.brynja.slash(command, **options)).text
    assert await tavern.brynja.suggest("character claim", "name", "hi") == ["Hilda"]
    assert (await tavern.brynja.slash("character claim", name="Hilda")).confides("waits for a GM")


async def test_a_nickname_proves_nothing_and_the_gms_hear_of_the_claim(tavern):
    await bring_in(tavern, ("Hilda", "sigrun", 1250))
    await tavern.gm.slash("gm setup", log_channel=tavern.channel)
    impostor, real = tavern.add("loki", nick="sigrun"), tavern.add("sigrun_2")
    assert "waits" not in (await impostor.slash("balance")).text
    for member in (impostor, impostor, real):
        assert (await member.slash("character claim", name="Hilda")).confides("waits for a GM")
    assert sum("claims Hilda" in each.text for each in tavern.messages()) == 2
    listing = await tavern.gm.slash("gm character unclaimed")
    assert "The sheet's player is sigrun · their username is loki" in listing.text
    approve_real = listing.buttons["Approve"]
    await tavern.gm.press(listing, "Refuse")
    assert f"Refused a claim (Hilda for <@{real.id}>)" in listing.text
    assert (await tavern.gm.press_stale(listing, approve_real)).refuses("claim_gone")
    assert (await real.slash("character claim", name="Hilda")).confides("You did not get Hilda")
    await real.slash("character claim", name="Hilda")
    await tavern.gm.press_stale(listing, approve_real)
    assert "No character is unclaimed" in listing.text
    assert (await real.slash("balance")).confides("Hilda is yours")
    assert await real.balance() == "Hilda has 1,250 mina"
    posted = [each for each in tavern.messages() if not each.is_private]
    assert f"Approved a claim (Hilda for <@{real.id}>)" in posted[-1].text
    assert f"<@{impostor.id}> claimed Hilda, who went to <@{real.id}> instead." in posted[1].text
    assert not any(each.buttons for each in posted)


async def test_every_claimant_hears_the_answer_once_however_the_claim_ends(tavern):
    gm, tom, wren = tavern.gm, tavern.tom, tavern.wren
    await bring_in(tavern, ("Hilda", "sigrun", 1250), ("Ylva", "", 5), ("Chest", "", 9))
    for name in ("Ylva", "Chest", "Hilda"):
        assert (await wren.slash("character claim", name=name)).confides("Ask one")
    await tom.slash("character claim", name="Hilda")
    await tom.slash("balance")
    listing = await gm.slash("gm character unclaimed")
    await gm.press(listing, "Refuse")  # the last on the page, which is for Ylva
    assert (await wren.slash("help")).confides("You did not get Ylva.")
    await gm.slash("gm character give", name="Hilda", to=tom)
    await gm.press(await gm.slash("gm character unclaimed", remove="Chest"), "Confirm")
    await tavern.restart()
    assert (await wren.slash("help")).confides(
        "You did not get Hilda or a character who was removed."
    )
    told = await tom.slash("help")
    assert told.confides("Hilda is yours, with 1,250 mina, and is your active character.")
    assert told.confides("100 mina of the starting purse went back")
    for member in (tom, wren):
        assert (await member.slash("help")).confides("Welcome")


async def test_a_claim_is_answered_with_one_press_in_the_log_channel(tavern):
    log, tom = tavern.server.create_text_channel("log"), tavern.tom
    await tom.slash("balance")
    await bring_in(tavern, ("Hilda", "sigrun", 1250))
    await tavern.gm.slash("gm setup", log_channel=log)
    assert "Ask one" not in (await tom.slash("character claim", name="Hilda")).text
    call = tavern.messages(log)[-1]
    approve = call.buttons["Approve"]
    assert (await tom.press(call, "Approve")).refuses("no_gm_role")
    await tavern.gm.press(call, "Approve")
    assert f"Approved a claim (Hilda for <@{tom.id}>)" in call.text and not call.buttons
    assert sum("Approved" in each.text for each in tavern.messages(log)) == 1
    assert (await tavern.gm.press_stale(call, approve)).refuses("claim_gone")
    assert (await tom.slash("help")).confides("1,250 mina.\n-# `/character use` switches")


async def test_gms_are_warned_of_a_username_that_came_after_the_import(tavern):
    await bring_in(tavern, ("Hilda", "sigrun", 1250))
    await tavern.wait(60)
    await tavern.add("sigrun").slash("character claim", name="Hilda")
    listing = await tavern.gm.slash("gm character unclaimed")
    assert "⚠️ They joined the server after" in listing.text and "matches" in listing.text
    assert "Approve all matching" not in listing.buttons


async def test_approve_all_matching_leaves_a_claim_that_came_after_its_card(tavern):
    await bring_in(tavern, ("Hilda", "brynja", 1250), ("Pip", "tom", 5))
    await tavern.brynja.slash("character claim", name="Hilda")
    listing = await tavern.gm.slash("gm character unclaimed")
    first = listing.buttons["Approve all matching"]
    await tavern.wait(1)
    assert "A character waits" not in (await tavern.tom.slash("character claim", name="Pip")).text
    await tavern.gm.press(listing, "Approve all matching")
    assert "Approved 1 claim." in listing.text and "claims Pip" in listing.text
    assert (await tavern.gm.press_stale(listing, first)).refuses("no_matching_claims")


async def test_a_forget_withdraws_claims_and_asks_the_gms_to_remove_what_is_listed(tavern):
    log, tom = tavern.server.create_text_channel("log"), tavern.tom
    await bring_in(tavern, ("Hilda", "tom", 9000), ("Ylva", "tom", 5))
    await tavern.gm.slash("gm setup", log_channel=log)
    await tom.slash("character claim", name="Hilda")
    await tom.press(preview := await tom.slash("privacy forget"), "Confirm")
    assert "except for this:\nThe roster keeps 2 unclaimed characters" in preview.text
    call, request = tavern.messages(log)[-2:]
    assert (call.text, call.buttons) == ("A claim was withdrawn.", {})
    assert "Remove them" in (await tavern.gm.slash("gm character unclaimed")).buttons
    assert (await tom.press(request, "Remove them")).refuses("no_gm_role")
    await tavern.gm.press(await tavern.gm.press(request, "Remove them"), "Confirm")
    assert "2 unclaimed characters holding 9,005 mina" in tavern.messages(log)[-1].text
    assert "Hilda" not in (await tavern.gm.slash("gm log")).text


async def test_a_character_that_went_to_the_wrong_member_is_traced_and_put_right(tavern):
    gm, wrong, right = tavern.gm, tavern.brynja, tavern.wren
    await bring_in(tavern, ("Pip", "brynja", 320))
    await wrong.slash("character claim", name="Pip")
    await approve_matching(tavern)
    assert (await wrong.slash("help")).confides("Pip is yours")
    assert (await wrong.slash("character claim", name="pip")).refuses("yours_already")
    assert (await right.slash("character claim", name="pip")).refuses("played_by_another")
    await gm.slash("gm character hide", member=wrong)
    assert (await right.slash("character claim", name="pip")).refuses("no_such_unclaimed")
    tavern.leave(wrong)
    unowned = await gm.slash("gm character give", name="pip", to=right)
    assert unowned.refuses("gift_has_owner", f"(id `{wrong.id}`)")
    given = await gm.slash("gm character give", name="pip", to=right, member=wrong)
    assert given.confides("now has Pip, with 320 mina") and given.confides("gets back 100 mina")


async def test_hiding_a_member_hides_the_characters_that_they_gain_later(tavern):
    me, gm, tom = tavern.brynja, tavern.gm, tavern.tom
    await me.slash("balance")
    await gm.slash("gm character hide", member=me)
    await me.slash("character create", name="Innkeeper")
    rows = ("", "Till", "", 500), (me.id, "Dragon", "", 9000)
    await bring_in(tavern, *rows, header="Discord ID,Character,Player,Mina")
    assert (await gm.slash("gm character give", name="Till", to=me)).confides("They are hidden")
    assert (await tom.slash("balance", member=me)).refuses("purses_hidden")
    assert "No purse on show" in (await tom.slash("leaderboard")).text
    await gm.slash("gm character show", member=me)
    await me.slash("character create", name="Ylva")
    assert len(await tom.suggest("pay", "to_character", "", member=me)) == 5


async def test_a_sheet_imported_again_asks_before_it_doubles_a_purse(tavern):
    await bring_in(tavern, ("Sigrún", "tom", 1250), ("Marrow", "old99", 110), ("Pip", "wren", 5))
    await tavern.gm.slash("gm character give", name="Sigrún", to=tavern.tom)
    later = ("Sigrún the Bold", "tom", 1300), ("Marrow", "new", 110), ("Hob", "wren", 1)
    preview = await tavern.gm.slash("gm import", file=sheet(*later, ("Pip", "wren", 5)))
    assert "2 characters may be here" in preview.text
    assert f"Sigrún the Bold (tom) may be Sigrún (<@{tavern.tom.id}>, 1,250 mina)" in preview.text
    assert "Marrow (new) may be Marrow (old99, 110 mina)" in preview.text
    await tavern.tom.slash("character rename", name="Sigrún the Bold")
    preview = await tavern.gm.slash("gm import", file=sheet(later[0]))
    await tavern.gm.press(preview, "Confirm")
    assert await tavern.tom.balance() == "Sigrún the Bold has 1,300 mina"


async def test_a_skipped_character_is_listed_before_skipped_titles(tavern):
    rows = sheet(("Pip", "", 5), ("Kestrel", "", -20), header="Purses\n\nCharacter,Player,Mina")
    preview = (await tavern.gm.slash("gm import", file=rows)).text
    assert preview.index("in debt") < preview.index("a title")


async def test_adding_an_id_to_a_row_hands_its_character_over(tavern):
    await bring_in(tavern, ("Hilda", "sigrun", 5), ("Ylva", "ylva_k", 6))
    rows = ("", "Ylva", "ylva_k", 6), (tavern.tom.id, "Hilda", "sigrun", 5)
    await bring_in(tavern, *rows, header="Discord ID,Character,Player,Mina")
    assert await tavern.tom.balance() == "Hilda has 5 mina"
    assert await tavern.gm.suggest("gm character give", "name", "") == ["Ylva"]


async def test_a_row_that_was_never_a_character_is_removed_after_a_preview(tavern):
    await bring_in(tavern, ("Guild chest", "", 500), ("Hilda", "sigrun", 1))
    assert await tavern.gm.suggest("gm character unclaimed", "remove", "gu") == ["Guild chest"]
    preview = await tavern.gm.slash("gm character unclaimed", remove="Guild chest")
    await tavern.gm.press(preview, "Confirm")
    logged = "Removed an unclaimed character who held 500 mina\n"
    assert logged in preview.text and logged in (await tavern.gm.slash("gm log")).text
    assert "Money supply: 1 mina" in (await tavern.gm.slash("gm books")).text


async def test_a_hidden_characters_purse_is_on_no_board_and_in_no_story(tavern):
    me = tavern.brynja
    tavern.dice.load(3, 4, 3, 4)
    assert "purse 105 mina" in (await me.slash("craps", stake=10)).text
    await tavern.gm.slash("gm character hide", member=me)
    for shown in (await me.slash("craps", stake=10), await tavern.tom.slash("match", match=1)):
        assert "15 mina" in shown.text and "purse" not in shown.text


async def test_hidden_characters_are_out_of_others_balances_and_suggestions(tavern):
    me, gm, tom = tavern.brynja, tavern.gm, tavern.tom
    for name in ("Ylva", "Innkeeper"):
        await me.slash("character create", name=name)
    await me.slash("darts", stake=0)
    assert (
        "Hid 1 character"
        in (await gm.slash("gm character hide", member=me, character="Innkeeper")).text
    )
    assert (await tom.slash("balance", member=me)).text == "### Ylva has 100 mina"
    assert await tom.suggest("pay", "to_character", "", member=me) == ["Ylva"]
    guess = await tom.slash("pay", member=me, amount=1, to_character="?")
    assert guess.refuses("no_such_character", "Choose Ylva.")
    assert await tom.suggest("gm character give", "name", "", member=me) == ["Ylva"]
    assert await gm.suggest("gm character show", "character", "i", member=me) == ["Innkeeper"]
    assert "Innkeeper 0 mina · active · hidden" in (await me.slash("character list")).text
    await gm.slash("gm character hide", member=me)
    assert (await tom.slash("balance", member=me)).refuses("purses_hidden")
    assert await me.balance() == "Innkeeper has 0 mina"
    await gm.slash("gm character show", member=me)
    assert "Innkeeper" in (await tom.slash("balance", member=me)).text


async def test_every_gm_command_takes_a_member_who_has_left(tavern):
    gone, gm, used = tavern.brynja, tavern.gm, set()
    await gone.slash("character create", name="Hilda")
    tavern.leave(gone)
    for command, options, answer in (
        ("gm grant", {"member": gone, "amount": 5}, "Hilda, who now has 105"),
        ("gm take", {"member": gone, "amount": 1}, "Hilda, who now has 104"),
        ("gm history", {"member": gone}, "Hilda has 104"),
        ("gm character hide", {"member": gone}, "Hid every character"),
        ("gm character show", {"member": gone}, "Stopped hiding every character"),
        ("gm character give", {"name": "Hilda", "member": gone, "to": tavern.tom}, "now has Hilda"),
        ("gm character give", {"name": "Hilda", "member": tavern.tom, "to": gone}, "now has Hilda"),
        ("gm table open", {"game": "darts", "dealer": gone}, "Hilda"),
        ("gm tavern open", {"name": "The Anvil", "owner": gone}, f"<@{gone.id}> owns it"),
    ):
        assert answer in (await gm.slash(command, **options)).text
        used |= {(command, name) for name, value in options.items() if value is gone}
    assert used == {
        (command.qualified_name, option.name)
        for command in tavern.bot.tree.get_command("gm").walk_commands()
        for option in getattr(command, "parameters", ())
        if option.type is discord.AppCommandOptionType.user
    }
    for command in ("gm grant", "gm take", "gm history", "gm character hide"):
        assert await gm.suggest(command, "character", "", member=gone) == ["Hilda"]
    given = f"Gave a character (Hilda from <@{gone.id}> to <@{tavern.tom.id}>)"
    assert given in (await gm.slash("gm log")).text


@pytest.mark.parametrize("kind", LONGEST)
async def test_200_of_the_longest_names_fit_every_list_and_picker(tavern, kind):
    """The simulator refuses whatever is past Discord's limits."""
    me, gm = tavern.brynja, tavern.gm
    names = [f"{number:03}x{LONGEST[kind]}" for number in range(200)]
    await bring_in(tavern, *((name, "Brynja", 9_999_999_999) for name in names))
    for member in (tavern.tom, tavern.wren, tavern.thrain):
        await member.slash("character claim", name=names[0])
    assert "3 claims waiting" in (await gm.slash("gm character unclaimed")).text
    news = await me.slash("help")
    await me.press(news, "Claim all")
    assert "Approved 200 claims" in (await approve_matching(tavern)).text
    assert "is yours" in (await me.slash("help")).text
    listed = await every_page(me, await me.slash("character list"))
    assert all(f"{number:03}x" in listed for number in range(200))
    assert "more." in (await me.slash("balance")).text
    assert await me.suggest("craps", "character", "199") == [names[199]]
    assert len(await me.suggest("character use", "name", "")) == 25
    assert (await me.slash("character use", name="?")).refuses("no_such_character")
    assert "Confirm" in (await me.slash("privacy forget")).buttons
    assert "Confirm" in (await gm.slash("gm undo", entry=1, reason="a slip")).buttons
    assert (await me.slash("character create", name="One more")).refuses("too_many_characters")
