"""A server calls its money crowns, and then uses every command, button, form and suggestion."""

import json
import re

import discord
import pytest
from discord import app_commands

from bot.games.own.book import BOOK
from bot.money import LONGEST_CURRENCY
from bot.ui import button_ids as ids
from bot.ui.pictures.canvas import Canvas, Pen
from tests.support.cards import card_of
from tests.support.dice import reds, totals
from tests.support.released_names import says_mina

pytestmark = pytest.mark.usefixtures("odds_in_process")

LONGEST = "Northern silver shilling"
assert len(LONGEST) == LONGEST_CURRENCY


async def set_up(tavern):
    gm = tavern.gm
    await gm.slash("gm setup", log_channel=tavern.channel, dealer_name="Orla")
    await tavern.set("stipend_mina", 1)
    await tavern.set("craps.max_stake", 50)
    await gm.press(await gm.slash("gm rules"), "Explain each")
    await gm.slash("gm reset", setting="craps.max_stake")


async def read_up(tavern):
    tom = tavern.tom
    guide = await tom.slash("help")
    for topic in guide.buttons.values():
        await tom.press_stale(guide, topic)
    await tom.slash("rules")
    for game in ("craps", "blackjack", "darts", "splendarr", "wager"):
        await tom.slash("rules", game=game)
    await tom.slash("roll", dice="2d6")


async def keep_characters(tavern):
    wren, newcomer = tavern.wren, tavern.add("Nib")
    await newcomer.slash("balance")
    made = await newcomer.slash("character create", name="Nibbs")
    await newcomer.press(made, "Rename my first instead")
    for name in ("Ylva", "Isolde", "Hob"):
        await wren.slash("character create", name=name)
    await wren.slash("character rename", name="Pip")
    await wren.slash("character portrait")
    await wren.slash("character use", name="Ylva", here=True)
    await wren.slash("character list")
    await wren.slash("stipend")
    await wren.press(await wren.slash("character retire", name="Pip"), "Confirm")


async def pay(tavern):
    gm, tom = tavern.gm, tavern.tom
    assert (await tom.slash("pay", member=tom, amount=1)).refuses("paying_own_purse")
    for amount in (1000, 0.001, *[1] * 12):
        await tom.slash("pay", member=tavern.brynja, amount=amount)
    await tom.slash("balance")
    await tom.actor.context_menu(tavern.channel, "Balance", tavern.wren.actor)
    await gm.slash("gm take", member=tom, amount=1)
    grant = await gm.slash("gm grant", member=tom, amount=50)
    entry = int(re.search(r"Entry (\d+)", grant.text)[1])
    await gm.press(await gm.slash("gm undo", entry=entry, reason="a slip"), "Confirm")
    await tom.press(await tom.slash("history"), "Older")
    await gm.press(await gm.slash("gm history", member=tom), "Older")


async def play_the_house(tavern):
    brynja, tom = tavern.brynja, tavern.tom
    await brynja.slash("craps", stake=500)
    tavern.dice.load(*totals(7, 2))
    board = await brynja.slash("craps", stake=5, pace="posts")
    await brynja.press(board, "Play again")
    story = await brynja.press(board, "Receipt")
    await brynja.press_stale(story, str(ids.StoryPage(1, 1)))
    tavern.dice.load(10, 9, 10, 8, 10, 8)
    board = await brynja.slash("blackjack", stake=5, seats=2)
    assert (await tom.fill(board, "Join", stake="some")).refuses("not_a_stake")
    await tom.fill(board, "Join", stake="5")
    await brynja.press(await brynja.press(board, "Rules"), "Fine print")
    for each in (brynja, tom):
        await each.press(board, "Stand")


async def play_each_other(tavern):
    brynja, thrain, tom, wren = tavern.brynja, tavern.thrain, tavern.tom, tavern.wren
    board = await brynja.slash("darts", stake=1)
    for label in ("Join", "Leave"):
        await tom.press(board, label)
    await brynja.press(board, "Play the dealer")
    await brynja.press(board, "Throw")
    await brynja.slash("resume")
    await tom.press(await brynja.slash("splendarr", stake=1, opponent=tom), "Decline")
    board = await brynja.slash("splendarr", stake=1, team_size=2)
    await tom.press(board, "Join Jade")
    await brynja.press(board, "Cancel")

    board = await brynja.slash("splendarr", stake=10)
    number = ids.parse(board.buttons["Cancel"]).match
    await thrain.press(board, "Join")
    await tom.fill(board, "Back Brynja", stake="1")
    await wren.fill(board, "Back Thráin", stake="2")
    await brynja.press(board, "Start")
    tavern.dice.load(*reds(3))
    await brynja.press(board, "3 swords")
    prompt = ids.parse(board.buttons["5 swords"]).prompt
    secret = await thrain.press_stale(board, str(ids.Secret(number)))
    await thrain.press_stale(secret, str(ids.SecretMove(number, prompt, "5")))
    await thrain.press_stale(board, str(ids.ComeBack(number)))
    await thrain.press(await thrain.press(board, "Concede"), "Confirm")
    await tom.slash("match", match=number)
    await tom.press_stale(await tom.slash("verify", match=number), str(ids.LookBack()))
    void = await tavern.gm.slash("gm void", match=number, reason="a dream")
    await tavern.gm.press(void, "Confirm")
    await tavern.wait(3600)  # the clock calls for the darts, and then throws them


async def take_wagers(tavern):
    for ruling in ("Draw", "Brynja wins"):
        board = await tavern.brynja.slash("wager", title="A race", stake=1, referee=tavern.wren)
        await tavern.thrain.press(board, "Join")
        await tavern.tom.fill(board, "Back Brynja", stake="1")
        await tavern.wren.press(board, "Begin")
        await tavern.wren.press(await tavern.wren.press(board, ruling), "Confirm")
        await tavern.tom.press(board, "Receipt")


async def run_tables(tavern):
    gm, tom = tavern.gm, tavern.tom
    await tom.fill(await gm.slash("gm table open", game="darts"), "Play", stake="1")
    await gm.slash("table bank", game="craps", dealer_cut=10)
    board = await gm.slash("table deal", game="craps")
    await tom.press(board, "Bet 5")
    await tom.press(board, "Take back")
    await tom.fill(board, "Other bet", stake="7")
    tavern.dice.load(*totals(2))
    await gm.press(board, "Hold")
    await gm.press(board, "Roll")
    await gm.press_stale(board, str(ids.DealerIsBack(1)))
    await gm.press_stale(await gm.slash("gm table list"), str(ids.TablesPage(0)))
    await gm.press(await gm.slash("gm table open", game="craps", opens="fri 8pm"), "Cancel")
    await gm.slash("table leave", game="craps")
    await gm.slash("gm table close", game="darts")
    await tavern.wait(3600)


async def keep_the_books(tavern):
    gm = tavern.gm
    await gm.slash("gm import", file=("sheet.csv", f"id,balance\n{gm.id},plenty".encode()))
    await gm.slash("gm import", file=("sheet.csv", b"nothing,useful"))
    sheet = f"id,gold,crowns\n{tavern.tom.id},70,2\n{tavern.thrain.id},1,3".encode()
    preview = await gm.slash("gm import", file=("sheet.csv", sheet))
    await gm.choose(preview, "Balances from gold")
    await gm.press(preview, "Set every purse")
    await gm.press(preview, "Choose again")
    await gm.choose(preview, "Only Tom (row 2)")
    await gm.press(preview, "Set every purse")
    await gm.press(preview, "Confirm")
    for command in ("gm books", "gm export", "recap", "leaderboard"):
        await gm.slash(command)
    await gm.slash("leaderboard", by="winnings")
    await gm.press(await gm.slash("gm season", name="Winter"), "Confirm")
    profile = await gm.slash("profile", member=tavern.brynja)
    for page in (ids.TitlesPage, ids.GamesPage):
        await gm.press_stale(profile, str(page(1, 0)))
    await gm.press(await gm.slash("gm log"), "Older")


async def set_limits_and_leave(tavern):
    tom = tavern.tom
    await tom.slash("limit loss", mina=1)
    await tom.slash("craps", stake=5)
    await tom.slash("limit lift")
    await tom.slash("balance")
    asked = await tom.slash("limit break", hours=1000)
    await tom.press(asked, "Confirm")
    exported = await (await tom.slash("privacy export")).download("my-alehouse-data.json")
    assert not says_mina(exported.decode())
    await tom.press(await tom.slash("privacy forget"), "Confirm")


async def look_after_the_cast(tavern):
    gm, sigrun, loki = tavern.gm, tavern.add("sigrun"), tavern.add("loki")
    rows = "Character,Player,Balance\nHilda,sigrun,1\nDáin,,2\nChest,,3\nHob,hob,4"
    await gm.press(await gm.slash("gm import", file=("cast.csv", rows.encode())), "Confirm")
    news = await sigrun.slash("balance")
    await sigrun.press(news, "Claim")
    await gm.press(await gm.slash("gm character unclaimed"), "Approve all matching")
    await (hob := tavern.add("hob")).slash("help")
    await hob.press(await hob.slash("privacy forget"), "Confirm")
    await gm.press(await gm.press(await gm.slash("gm character unclaimed"), "Remove it"), "Confirm")
    await sigrun.press_stale(news, str(ids.CharactersPage(0)))
    await loki.slash("character claim", name="Chest")
    await gm.press([each for each in tavern.messages() if "Refuse" in each.buttons][-1], "Refuse")
    await loki.slash("character claim", name="Dáin")
    listing = await gm.slash("gm character unclaimed")
    await gm.press(listing, "Approve")
    await loki.slash("balance")
    await gm.press_stale(listing, str(ids.UnclaimedPage(0)))
    await gm.press(await gm.slash("gm character unclaimed", remove="Chest"), "Confirm")
    await gm.slash("gm character give", name="Dáin", member=loki, to=sigrun)
    for command in ("gm character hide", "gm character show"):
        await gm.slash(command, member=sigrun)


async def ask_for_suggestions(tavern):
    for command in commands_of(tavern):
        for option in getattr(command, "parameters", ()):
            if option.autocomplete:
                await tavern.gm.suggest(command.qualified_name, option.display_name, "")
    await tavern.gm.suggest("gm set", "setting", "payout")
    for setting in ("currency", "currency_plural", "starting_mina"):
        await tavern.gm.suggest("gm set", "value", "", setting=setting)


async def play_own_games(tavern):
    gm, tom = tavern.gm, tavern.tom
    for text in (BOOK["Over and Under"], card_of("contest", "2d6", "rerolls: 1", "rake: 5%")):
        await gm.slash("gm game add")
        await gm.press(preview := await gm.submit(card=text), "Edit")
        await gm.press(preview, "Confirm")
    await tom.choose(rules := await tom.slash("rules"), "Over and Under")
    await tom.press(rules, "Card")
    await tom.press(rules, "How to play")
    await tom.press(rules, "Fine print")
    table = await gm.slash("gm table open", game="Over and Under", stakes="standard")
    await tom.press(table, "Seven")
    await tom.press(table, "Rules")
    await tom.choose_stale(table, str(ids.BetMenu(1, 1, 1)), "0")
    await tom.press(table, "Roll")
    board = await tom.slash("play", game="Bones", stake=1, seats=2)
    await tavern.wren.press(board, "Join")
    await tom.choose_stale(board, str(ids.PickMove(1, 1)), "0")
    await tavern.wait(3600)
    await gm.press(await gm.slash("gm game remove", game="Over and Under"), "Confirm")


async def pay_wages(tavern):
    gm, everyone = tavern.gm, tavern.server.default_role
    await gm.slash("gm tavern open", name="The Guard", owner=tavern.wren)
    await gm.slash("tavern wage", role=everyone, amount=1, tavern="The Guard")
    await gm.slash("gm wage", role=everyone, amount=2)
    await gm.press(await gm.slash("pay", member=tavern.wren, amount=10**6), "Collect")
    books = await gm.slash("gm books")
    wages = await gm.press(books, "Wages")
    await gm.choose(wages, next(iter(wages.options)))
    await gm.press_stale(books, str(ids.TillsPage(0)))
    await gm.press(await gm.slash("gm tavern close", name="The Guard"), "Confirm")


async def hold_tournaments(tavern):
    gm, entrants = tavern.gm, (tavern.brynja, tavern.thrain, tavern.tom, tavern.wren)
    for has_champion in (True, False):
        board = await gm.slash("tournament", game="darts", name="The Cup", fee=1, prize=1.5)
        for each in entrants:
            await each.press(board, "Enter")
        await gm.press(await gm.choose(await gm.press(board, "Withdraw"), "Brynja"), "Confirm")
        tavern.dice.load(1, 1)
        await gm.press(board, "Start")
        await gm.press(board, "The draw")
        await gm.choose(board, next(iter(board.options)))
        await tavern.wren.press(await tavern.tom.press(board, "Ready"), "Ready")
        if not has_champion:
            await gm.press(await gm.press(board, "Cancel"), "Confirm")
        await tavern.wait(3600)


async def keep_a_tavern(tavern):
    gm, wren = tavern.gm, tavern.wren
    await gm.slash("gm tavern open", name="The Anvil", owner=wren, channel=tavern.channel)
    await tavern.brynja.slash("craps", stake=5)
    await tavern.brynja.slash("tavern deposit", amount=20)
    await wren.slash("tavern key", member=tavern.thrain)
    await wren.slash("tavern withdraw", amount=1, note="Candles")
    await wren.slash("tavern sell", item="Black Mead", price=1)
    menu = await wren.slash("menu", member=tavern.thrain)
    await wren.press(await wren.choose(menu, next(iter(menu.options))), "Order")
    await gm.slash("gm set", setting="craps.max_stake", value="20", tavern="The Anvil")
    screen = await wren.slash("tavern show")
    await wren.fill(screen, "Pay out", amount="1")
    await wren.press(screen, "Statement")
    await wren.press(screen, "Back")
    await wren.fill(await wren.slash("tavern dealer", name="Ysolde"), "Edit", lines="won: Yes!")
    await gm.press(await gm.slash("gm tavern close", name="The Anvil"), "Confirm")


EVENING = (
    set_up,
    read_up,
    keep_characters,
    pay,
    play_the_house,
    play_each_other,
    take_wagers,
    run_tables,
    play_own_games,
    hold_tournaments,
    pay_wages,
    keep_a_tavern,
    keep_the_books,
    look_after_the_cast,
    set_limits_and_leave,
    ask_for_suggestions,
)


def commands_of(tavern):
    tree = tavern.bot.tree
    menus = tree.get_commands(type=discord.AppCommandType.user)
    return [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)] + menus


@pytest.fixture
def used(tavern):
    """The names of the commands that are run, and the kinds of button and form."""
    found = set()

    async def note(interaction):
        if "custom_id" in interaction.data:
            found.add(type(ids.parse(interaction.data["custom_id"])))
        elif interaction.type is discord.InteractionType.application_command:
            found.add(interaction.command.qualified_name)

    tavern.bot.add_listener(note, "on_interaction")
    return found


@pytest.fixture
def lettered(monkeypatch):
    """All that is written in pictures."""
    found = set()

    def watched(write):
        def text(self, at, words, *style, **options):
            found.add(words)
            write(self, at, words, *style, **options)

        return text

    for kind in (Canvas, Pen):
        monkeypatch.setattr(kind, "text", watched(kind.text))
    return found


def texts_in(payload):
    if isinstance(payload, dict | list):
        parts = payload.values() if isinstance(payload, dict) else payload
        return [text for part in parts for text in texts_in(part)]
    return [payload] if isinstance(payload, str) else []


async def test_nothing_says_mina_where_the_money_is_crowns(tavern, used, lettered):
    await tavern.set("currency_plural", "crowns")
    await tavern.set("currency", "crown")
    first = len(tavern.env.http_requests)
    for part in EVENING:
        await part(tavern)

    everything = {each.qualified_name for each in commands_of(tavern)} | ids.KINDS.keys()
    assert everything - used == set(), "give these a part in the EVENING"
    sent = texts_in([request.json for request in tavern.env.http_requests[first:]])
    assert [text for text in (*sent, *lettered) if says_mina(text)] == []
    assert [text for text in sent if re.search(r"(?<![\d.,])1 crowns|[02-9] crown\b", text)] == []
    assert "House take" in lettered
    for words in ("stakes 1 crown", "Whole crowns.", "each crown staked", "5–10 crowns"):
        assert any(words in text for text in sent), words


async def test_commands_are_the_same_on_every_server_so_they_name_no_currency(tavern):
    described = [
        each.description
        for command in tavern.bot.tree.walk_commands()
        for each in (command, *getattr(command, "parameters", ()))
    ]
    assert len(described) > 100 and [text for text in described if says_mina(text)] == []


async def test_the_longest_name_fits_discords_limits_all_evening(tavern):
    """simcord refuses what Discord would, and the fixture fails on that."""
    await tavern.set("currency", "🪙" * LONGEST_CURRENCY)
    for part in EVENING:
        await part(tavern)
    forms = [each.json for each in tavern.requests("POST", "callback") if each.json["type"] == 9]
    assert len(forms) > 4 and "…" not in json.dumps(forms, ensure_ascii=False)


async def test_open_boards_and_tables_take_a_new_name(tavern):
    tables = [await tavern.gm.slash("gm table open", game=game) for game in ("craps", "blackjack")]
    await tavern.tom.press(tables[1], "Bet 10")
    lobby = await tavern.brynja.slash("darts", stake=1)
    await tavern.set("currency", LONGEST)
    assert all(f"10–20 {LONGEST}" in table.text for table in tables)
    await tavern.tom.press(lobby, "Join")
    assert f"1 {LONGEST} each" in lobby.text
    await tavern.restart()
    await tavern.gm.slash("gm reset", setting="currency")
    assert all("10–20 mina" in table.text for table in tables)


async def test_an_amount_can_be_typed_with_the_servers_own_name(tavern):
    await tavern.set("currency", "g.p.")
    await tavern.set("currency_plural", "Gold Pieces")
    table = await tavern.gm.slash("gm table open", game="craps")
    for typed, stake in (("11 gold pieces", 11), ("12g.p.", 12), ("13 mina", 13)):
        await tavern.tom.fill(table, "Other bet", stake=typed)
        assert f"Tom {stake}" in table.text
    assert (await tavern.tom.fill(table, "Other bet", stake="14 gxpx")).refuses("not_a_stake")
    await tavern.set("stipend_mina", "1,000 gold pieces")
    assert "1,000 Gold Pieces" in (await tavern.tom.slash("stipend")).text


async def test_a_name_that_automod_blocks_does_not_stop_play(tavern):
    await tavern.set("currency", "grog")
    for command, options in (("darts", {"stake": 5}), ("gm table open", {"game": "craps"})):
        tavern.fail("POST", "*/callback", 200000)
        board = await tavern.gm.slash(command, **options)
        assert " coins" in board.text and "grog" not in board.text
