import io
import json
import re
from decimal import Decimal

import pytest
from PIL import Image

from bot.dice.receipt import Receipt
from bot.games import GAMES
from bot.store.audit import audit
from tests.support.dice import totals

HOSTILE = "@everyone <@&123> **x** [a](http://b.c)"
ESCAPED = r"\@everyone \<\@&123\> \*\*x\*\* \[a\](http\://b.c)"


def picture():
    data = io.BytesIO()
    Image.new("RGB", (900, 1400), "teal").save(data, "JPEG")
    return "face.jpg", data.getvalue()


async def test_balance_leads_with_the_active_character_and_is_on_the_right_click_menu(scene):
    await scene.brynja.slash("darts", stake=4)
    await scene.brynja.slash("character create", name="Ylva")
    seen = await scene.tom.slash("balance", member=scene.brynja)
    assert seen.refuses(
        "Ylva has 0 mina\nOn the tables\nDarts #1: 4 mina (Brynja)\nOther characters\nBrynja: 96"
    )
    menu = await scene.tom.actor.context_menu(scene.channel, "Balance", scene.wren.actor)
    assert menu.ephemeral and "Wren has 100 mina" in str(menu.response.components)


async def test_pay_is_public_in_character_and_exact(scene):
    paid = await scene.brynja.slash("pay", member=scene.tom, amount=0.29, note="for the ale")
    assert not paid.is_private and "Brynja pays Tom 0.29 mina: for the ale" in paid.text
    for amount, words in [(-1, "from 0.01"), (0.001, "two decimals"), (100, "has 99.71 mina")]:
        assert (await scene.brynja.slash("pay", member=scene.tom, amount=amount)).refuses(words)
    assert (await scene.brynja.slash("pay", member=scene.brynja, amount=1)).refuses("own purse")
    assert await scene.tom.balance() == "Tom has 100.29 mina"


async def test_each_announced_amount_is_a_statement_line_and_the_lines_sum_to_the_balance(scene):
    scene.dice.load(*totals(7, 2) * 4)
    for stake in (5, 6, 7, 8, 9, 10, 5, 6):
        await scene.brynja.slash("craps", stake=stake)
    page = await scene.brynja.slash("history")
    newest = page.text
    assert (
        page.is_private and "−6 Craps #8, stake" in newest and "+7.5 Craps #7, winnings" in newest
    )
    await scene.brynja.press(page, "Older")
    changes = re.findall(r"(?m)^([+−][\d.]+) ", f"{newest}\n{page.text}")
    assert "+100 Starting purse" in page.text and len(changes) == 13
    assert sum(Decimal(change.replace("−", "-")) for change in changes) == 83
    assert await scene.brynja.balance() == "Brynja has 83 mina"
    await scene.brynja.press(page, "Newer")
    assert page.text == newest


async def test_leaderboards(scene):
    assert "Nobody yet" in (await scene.tom.slash("leaderboard")).text
    scene.dice.load(*totals(7), 11, 11, 2, 2)
    await scene.brynja.slash("craps", stake=10)
    await scene.tom.slash("blackjack", stake=5)
    assert "🥇 Brynja 105 mina\n🥈 Tom 95 mina" in (await scene.tom.slash("leaderboard")).text
    assert (
        "Brynja +5 mina\n🥈 Tom −5 mina"
        in (await scene.tom.slash("leaderboard", by="winnings")).text
    )
    assert "Brynja" not in (await scene.tom.slash("leaderboard", by="blackjack")).text


async def test_characters_from_creation_to_retirement(scene):
    me = scene.brynja
    assert (await me.slash("character create", name="Ylva", portrait=picture())).files == [
        "portrait-0.webp"
    ]
    await me.slash("character create", name="雪")
    await me.slash("pay", member=me, amount=30, character="YLVA")
    assert await me.suggest("craps", "character", "yl") == ["Ylva"]
    assert await scene.tom.suggest("pay", "to_character", "", member=me) == ["Ylva", "雪"]
    scene.dice.load(*totals(7))
    board = await me.slash("craps", stake=10, character="ylva")
    assert "Ylva staked 10 and wins 15" in board.text and "portrait-1.webp" in board.files
    await me.slash("character rename", name="Yuki")
    await me.slash("character use", name="ylva")
    assert "Ylva 75 mina · active\nYuki 30 mina" in (await me.slash("character list")).text
    assert (await me.slash("character portrait")).files == []
    assert (await me.slash("character portrait", portrait=("a.png", b"no"))).refuses("cannot read")
    assert "leaving 75 mina to Yuki" in (await me.slash("character retire", name="Ylva")).text
    assert await me.balance() == "Yuki has 105 mina"


async def test_the_bot_deals_under_the_servers_name_and_portrait_with_the_hosts_lines(
    scene, tmp_path
):
    (tmp_path / "lines.toml").write_text('[craps]\nnatural = ["By my beard!"]')
    await scene.restart(dealer_lines="lines.toml")
    await scene.gm.slash("gm setup", dealer_name="Mother Gudrun", dealer_portrait=picture())
    scene.dice.load(*totals(7))
    board = await scene.brynja.slash("craps", stake=5)
    assert "Mother Gudrun: “By my beard!”" in board.text and "portrait-0.webp" in board.files


async def test_users_text_stays_text_everywhere(scene):
    await scene.gm.slash("gm setup", log_channel=scene.channel)
    answers = [
        await scene.brynja.slash("character create", name=HOSTILE),
        await scene.brynja.slash("pay", member=scene.tom, amount=1, note=HOSTILE),
        await scene.brynja.slash("roll", dice="d6", label=HOSTILE),
        await scene.brynja.slash("leaderboard"),
        await scene.tom.slash("history"),
        await scene.tom.press(await scene.tom.slash("craps", stake=5, luck=HOSTILE), "Receipt"),
        await scene.gm.slash("gm void", match=1, reason=HOSTILE),
        await scene.gm.slash("gm log"),
    ]
    assert all(ESCAPED in answer.text for answer in answers)
    await scene.gm.slash("gm grant", amount=1, member=scene.brynja, reason=HOSTILE)
    await scene.brynja.slash("darts", stake=1)
    for message in scene.messages():
        stored = message.stored
        assert not (stored.mention_everyone or stored.ping_user_ids or stored.ping_role_ids)
        assert "<@&123>" not in message.text


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("craps", ["5–10 mina", "165325/419904", "−40.94%", "3 more rolls"]),
        ("blackjack", ["stake 10, receive 15", "−26.23%", "returns your stake"]),
        ("darts", ["1.85 points", "16–19 inner ring (3)"]),
        ("splendarr", ["7 draws of 19", "429 tosses in 2048"]),
    ],
)
async def test_rules_give_the_limits_and_exact_odds(scene, game, words):
    rules = await scene.brynja.slash("rules", game=game)
    assert all(map(rules.refuses, words))
    assert not re.search("(3|three) swords|equilibrium", rules.text, re.IGNORECASE)


async def test_rules_follow_the_rules_in_force_and_help_leads_to_them(scene):
    await scene.set("craps.payout", 2.5)
    await scene.set("craps.point_rolls", 2)
    await scene.gm.slash("gm table open", game="craps")
    assert "−11.39%" in (await scene.brynja.slash("rules")).text
    guide = await scene.brynja.slash("help")
    assert all(guide.refuses(f"/{game}") for game in GAMES)
    await scene.brynja.press(guide, "Craps")
    assert "10–20 mina" in guide.text and "689/1944" in guide.text


async def test_roll_shows_its_reading_and_every_die(scene):
    scene.dice.load(6, 2, 5, 4)
    rolled = await scene.brynja.slash("roll", dice="4D6 K3 − 1", label="Strength")
    assert rolled.text == "🎲 Brynja rolls `4d6kh3 − 1` · Strength\n[6, ~~2~~, 5, 4] − 1 = 14"
    assert (
        await scene.brynja.slash("roll", dice="d20", private=True)
    ).is_private and not rolled.is_private
    many = await scene.brynja.slash("roll", dice="1000d1000")
    assert (await many.download("dice.txt")).count(b",") >= 999
    assert (await scene.brynja.slash("roll", dice="2d6 fire")).refuses("2d6 fire\n    ^")


async def test_a_receipt_keeps_the_commitment_that_was_shown_before_the_bet(scene):
    scene.bot.tavern.roll = None
    promised = re.search("[0-9a-f]{64}", (await scene.brynja.slash("verify")).text)[0]
    board = await scene.brynja.slash("darts", stake=0, luck="by the beard")
    early = await scene.tom.slash("verify", match=1)
    assert early.files == [] and re.findall("[0-9a-f]{64}", early.text) == [promised]
    await scene.brynja.press(board, "Play the dealer")
    await scene.wait(601)
    shown = await scene.brynja.press(board, "Receipt")
    receipt = Receipt.from_json((await shown.download("receipt-1.json")).decode())
    assert (receipt.fault(), receipt.commitment, receipt.luck) == (
        None,
        promised,
        ("by the beard",),
    )
    assert len(receipt.dice) >= 8 and shown.refuses("Every die follows from the seed")
    upcoming = re.search("[0-9a-f]{64}", (await scene.brynja.slash("verify")).text)[0]
    assert upcoming != promised and upcoming in shown.text
    assert (await scene.tom.slash("verify", match=7)).refuses("no match #7")


async def test_stipend_and_limits(scene):
    await scene.set("stipend_mina", 12)
    assert "stipend of 12 mina" in (await scene.tom.slash("stipend")).text
    assert (await scene.tom.slash("stipend")).refuses("next stipend is due")
    assert "starts now" in (await scene.tom.slash("limit loss", mina=4)).text
    assert "ends <t:" in (await scene.tom.slash("limit lift")).text
    assert (await scene.tom.slash("craps", stake=5)).refuses("loss cap of 4 mina")
    await scene.tom.slash("limit break", hours=3)
    assert (await scene.tom.slash("darts", stake=1)).refuses("on a break")
    assert await scene.tom.balance() == "Tom has 112 mina"


async def test_privacy_export_and_forget(scene):
    await scene.tom.slash("pay", member=scene.wren, amount=1)
    exported = await (await scene.tom.slash("privacy export")).download("my-alehouse-data.json")
    assert json.loads(exported)["user_id"] == str(scene.tom.id)
    await scene.tom.press(await scene.tom.slash("privacy forget"), "Cancel")
    preview = await scene.tom.slash("privacy forget")
    assert preview.refuses("Tom will be gone for good, with 99 mina")
    await scene.tom.press(preview, "Confirm")
    assert "Payment from A forgotten guest" in (await scene.wren.slash("history")).text
    assert await scene.tom.balance() == "Tom has 0 mina"


@pytest.mark.parametrize("is_outage", [False, True])
async def test_a_server_is_purged_after_removing_the_bot_but_never_for_an_outage(scene, is_outage):
    await scene.tom.slash("pay", member=scene.wren, amount=1)
    scene.env.backend.emit("GUILD_DELETE", {"id": str(scene.server.id), "unavailable": is_outage})
    for days, transfers in ((29, 3), (2, 3 * is_outage)):
        await scene.wait(days * 86400)
        assert (await scene.bot.tavern.database.scan(audit)).transfers == transfers


async def test_a_player_who_is_short_is_told_where_mina_can_be_had(scene):
    me = scene.brynja
    await me.slash("balance")
    await me.slash("character create", name="Sigrún")
    assert (await me.slash("craps", stake=10)).refuses("Brynja has 100 mina: switch with")
    await scene.set("stipend_mina", 1)
    assert (await me.slash("darts", stake=200)).refuses("Claim your `/stipend`")
    await me.slash("stipend")
    assert (await me.slash("darts", stake=200)).refuses("with a stake of 0")


async def test_suggestions_need_no_accents(scene):
    await scene.brynja.slash("character create", name="Sigrún")
    assert await scene.brynja.suggest("character use", "name", "SIGRU") == ["Sigrún"]


async def test_a_break_of_over_a_month_asks_first(scene):
    me = scene.brynja
    question = await me.slash("limit break", hours=8000)
    assert question.is_private and "333 days" in question.text
    await me.press(question, "Cancel")
    assert "Craps #1" in (await me.slash("craps", stake=5)).text
    await me.press(await me.slash("limit break", hours=8000), "Confirm")
    assert (await me.slash("craps", stake=5)).refuses("on a break")


async def test_a_bare_number_is_not_passed_off_as_a_roll(scene):
    assert "No die was rolled" in (await scene.tom.slash("roll", dice="20")).text
    assert "No die" not in (await scene.tom.slash("roll", dice="D20")).text
