import csv
import io

import discord

from tests.support.dice import totals
from tests.support.scene import Member


def roster(scene):
    rows = f"{scene.brynja.id};Brynja;1.250,00\n;Old Tom;7,5\n"
    rows += f"<@{scene.thrain.id}>;Dáin;40 mina\nTOTAL;;1.297,50"
    return "purses.csv", f"Winter\nDiscord ID;Character;Mina\n{rows}".encode("cp1252")


async def test_every_gm_command_and_button_refuses_a_guest_a_former_gm_and_an_outsider(scene):
    role = scene.server.create_role("GM")
    await scene.gm.slash("gm setup", role=role)
    former = scene.add("Former", roles=[role])
    assert "House rules" in (await former.slash("gm rules")).text
    scene.env.backend.remove_member_role(scene.server.id, former.id, role.id)
    _, _, foreign = scene.add_server()
    outsider = Member(scene, scene.server.add_member(foreign.actor.user))
    board = await scene.brynja.slash("craps", stake=5)
    samples = {
        "string": "craps",
        "integer": 1,
        "number": 1.0,
        "user": scene.tom,
        "attachment": roster(scene),
    }
    commands = [
        each
        for each in scene.bot.tree.get_command("gm").walk_commands()
        if isinstance(each, discord.app_commands.Command)
    ]
    actions = [
        action for action, handler in scene.bot.routes.items() if ".gm." in handler.func.__module__
    ]
    assert (len(commands), len(actions)) == (16, 8)
    before = (await scene.gm.slash("gm log")).text
    for member in (scene.brynja, former, outsider):
        for command in commands:
            options = {p.name: samples[p.type.name] for p in command.parameters if p.required}
            assert (await member.slash(command.qualified_name, **options)).refuses(
                "That is for GMs"
            )
        for action in actions:
            assert (await member.press_stale(board, f"ale:{action}:1")).refuses("That is for GMs")
    assert (await scene.gm.slash("gm log")).text == before
    assert scene.bot.tree.get_command("gm").default_permissions is None


async def test_setup_shows_what_is_lacking_and_only_manage_server_names_the_role(scene):
    role = scene.server.create_role("GM")
    assert (await scene.gm.slash("gm setup", role=scene.server.default_role)).refuses(
        "every member"
    )
    await scene.gm.slash("gm setup", role=role)
    deputy = scene.add("Deputy", roles=[role])
    for options in ({"role": role}, {"clear": "role"}):
        assert (await deputy.slash("gm setup", **options)).refuses(
            "Only a member with Manage Server"
        )
    assert "every permission" in (await deputy.slash("gm setup")).text
    assert (
        "I lack Attach Files"
        in (await deputy.slash("gm setup", where=scene.channel_without(attach_files=False))).text
    )
    assert "Manage Server only" in (await scene.gm.slash("gm setup", clear="role")).text


async def test_gm_actions_are_stored_and_posted_with_who_and_why(scene):
    log = scene.server.create_text_channel("log")
    await scene.gm.slash("gm setup", log_channel=log)
    granted = await scene.gm.slash("gm grant", amount=7.5, member=scene.tom, reason="quest")
    assert granted.refuses("Granted 7.5 mina to Tom, who now has 107.5 mina")
    assert (await scene.gm.slash("gm take", amount=200, member=scene.tom)).refuses("has 107.5 mina")
    for _ in range(10):
        await scene.gm.slash("gm take", amount=1, member=scene.tom, reason="tax")
    assert f"quest\n-# Entry 2 · <@{scene.gm.id}>" in scene.messages(log)[1].text
    for command, options, oldest in (
        ("gm log", {}, "7.5 mina to Tom: quest"),
        ("gm history", {"member": scene.tom}, "Granted by a GM: quest"),
    ):
        page = await scene.gm.slash(command, **options)
        await scene.gm.press(page, "Older")
        assert oldest in page.text
    scene.fail("POST", f"/channels/{log.id}/messages", 50013, 403)
    assert (await scene.gm.slash("gm grant", amount=1, member=scene.tom)).refuses(
        "Give me Send Messages"
    )


async def test_a_grant_to_a_role_gives_the_true_count_or_says_why_it_cannot(scene):
    role, empty = scene.server.create_role("Watch"), scene.server.create_role("Nobody")
    watch = [scene.add(name, roles=[role]) for name in ("Ash", "Birch", "Cedar")]
    scene.server.add_member(scene.env.create_user("Golem", bot=True), roles=[role])
    assert (await scene.gm.slash("gm grant", amount=2.5, role=role)).refuses(
        "nobody was paid. Ask the host"
    )
    await scene.restart(members_intent=True)
    done = await scene.gm.slash("gm grant", amount=2.5, role=role)
    assert "2.5 mina each to 3 members: 7.5 mina in all" in done.text
    assert (await scene.gm.slash("gm grant", amount=1, role=empty)).refuses("No member has")
    assert (await scene.gm.slash("gm grant", amount=1)).refuses("Give either")
    assert [await each.balance() for each in (watch[0], scene.tom)] == [
        "Ash has 102.5 mina",
        "Tom has 100 mina",
    ]


async def test_house_rules_show_the_edge_and_warn_when_players_would_win(scene):
    gm = scene.gm
    assert await gm.suggest("gm set", "setting", "pay") == ["craps.payout", "blackjack.payout"]
    assert await gm.suggest("gm set", "value", "", setting="blackjack.ties") == ["push", "dealer"]
    mild = await gm.slash("gm set", setting="craps.payout", value="2,5")
    assert "40.94% before, 1.57% now" in mild.text and "long run" not in mild.text
    wild = await gm.slash("gm set", setting="blackjack.payout", value="2.5")
    assert (
        "26.23% before, −17.14% now" in wild.text and "Players now win in the long run" in wild.text
    )
    assert "`craps.payout` 2.5 (default 1.5)" in (await gm.slash("gm rules")).text
    assert "from 2.5 to 1.5" in (await gm.slash("gm reset", setting="craps.payout")).text
    for setting, value, words in [
        ("payout", "2", "Did you mean `craps.payout` or `blackjack.payout`"),
        ("craps.payout", "lots", "must be a number"),
        ("craps.min_stake", "11", "cannot be above"),
    ]:
        assert (await gm.slash("gm set", setting=setting, value=value)).refuses(words)
    _, channel, other_gm = scene.add_server()
    assert "default 1.5" not in (await other_gm.slash("gm rules", where=channel)).text


async def test_void_previews_then_marks_the_board_and_works_once(scene):
    scene.dice.load(*totals(7))
    board = await scene.brynja.slash("craps", stake=10)
    await scene.brynja.slash("pay", member=scene.tom, amount=103)
    await scene.gm.press(await scene.gm.slash("gm void", match=1, reason="a dream"), "Cancel")
    preview = await scene.gm.slash("gm void", match=1, reason="a dream")
    assert preview.refuses("Brynja −2 mina (3 more is already spent)\nThe house bears the 3 mina")
    confirm = preview.buttons["Confirm"]
    assert "oided" not in board.text
    await scene.gm.press(preview, "Confirm")
    assert "Voided by a GM" in board.text and "wins 15" not in board.text
    assert (await scene.gm.press_stale(preview, confirm)).refuses("answered already")
    assert await scene.brynja.balance() == "Brynja has 0 mina"


async def test_undo_previews_and_survives_a_restart(scene):
    assert "Entry 1" in (await scene.tom.slash("pay", member=scene.wren, amount=9)).text
    await scene.gm.press(await scene.gm.slash("gm undo", entry=1, reason="a slip"), "Cancel")
    preview = await scene.gm.slash("gm undo", entry=1, reason="a slip")
    assert preview.refuses("Tom +9 mina\nWren −9 mina")
    await scene.restart()
    await scene.gm.press(preview, "Confirm")
    assert await scene.tom.balance() == "Tom has 100 mina"


async def test_the_books(scene):
    scene.dice.load(*totals(2, 7))
    for _ in range(2):
        await scene.brynja.slash("craps", stake=10)
        await scene.wait(86400)
    await scene.brynja.slash("darts", stake=3)
    books = await scene.gm.slash("gm books")
    for words in (
        "Money supply: 95 mina",
        "92 in purses · 3 on the tables",
        "Craps took +5, expected +8.19",
        "books balance",
    ):
        assert books.refuses(words)
    assert books.files == ["books.png"]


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


async def test_the_log_is_posted_even_when_the_gm_cannot_be_answered(scene):
    log = scene.server.create_text_channel("log")
    await scene.gm.slash("gm setup", log_channel=log)
    await scene.brynja.slash("craps", stake=5)
    preview = await scene.gm.slash("gm void", match=1, reason="a dream")
    scene.fail("POST", "/interactions/*/*/callback", 10062, 404)
    await scene.gm.actor.click(preview.sent, label="Confirm")
    assert "Voided Craps #1: a dream" in scene.messages(log)[-1].text


async def test_the_log_names_both_purses_until_a_member_is_forgotten(scene):
    await scene.brynja.slash("pay", member=scene.tom, amount=3)
    await scene.gm.slash("gm take", member=scene.wren, amount=2)
    log = (await scene.gm.slash("gm log")).text
    assert "Paid 3 mina from Brynja to Tom" in log and "Took 2 mina from Wren" in log
    await scene.tom.press(await scene.tom.slash("privacy forget"), "Confirm")
    assert "from Brynja to A forgotten guest" in (await scene.gm.slash("gm log")).text


async def test_a_rule_can_be_given_with_its_unit(scene):
    for setting, typed, stored in [
        ("craps.payout", "2.5x", "2.5"),
        ("stipend_mina", "1,000 Mina", "1000"),
        ("turn_seconds", "1 day", "86400"),
        ("turn_seconds", "1.5h", "5400"),
        ("lobby_seconds", "10 mins", "600"),
        ("lobby_seconds", "45s", "45"),
        ("stipend_hours", "1 week", "168"),
    ]:
        change = await scene.gm.slash("gm set", setting=setting, value=typed)
        assert f" to {stored}. " in change.text
    for typed in ("8 days", "1 month", "5 mina", "500ms", "1h 30m"):
        answer = await scene.gm.slash("gm set", setting="turn_seconds", value=typed)
        assert answer.refuses("from 1 to 604,800"), typed
    assert (await scene.gm.slash("gm set", setting="stipend_mina", value="5m")).refuses("a number")


async def test_a_gm_is_warned_when_high_stakes_fall_below_standard(scene):
    for value, warns in (("20", False), ("50", True)):
        change = await scene.gm.slash("gm set", setting="craps.max_stake", value=value)
        assert ("High-stakes tables stop at 20 mina" in change.text) == warns


async def test_a_timed_tables_card_gives_its_hours_and_closes_at_a_late_press(scene):
    card = await scene.gm.slash("gm table open", game="craps", minutes=60)
    assert "Craps: open until <t:" in card.text
    await scene.wait(3601)
    assert (await scene.brynja.press(card, "Play")).refuses("That table has closed")
    assert "this table has closed" in card.text and card.buttons == {}


async def test_an_import_warns_of_characters_left_beside_it_and_names_no_one_guest(scene):
    await scene.brynja.slash("balance")
    rows = f"id,character,mina\n{scene.brynja.id},Sigrún,2400\n{scene.tom.id},,500"
    preview = await scene.gm.slash("gm import", file=("purses.csv", rows.encode()))
    assert "does not name: Brynja (100 mina)." in preview.text
    await scene.gm.press(preview, "Confirm")
    assert f"<@{scene.tom.id}> 500 mina" in (await scene.wren.slash("leaderboard")).text
    assert "Tom has 500 mina" in (await scene.wren.slash("balance", member=scene.tom)).text
