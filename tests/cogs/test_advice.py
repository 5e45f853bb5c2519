"""Where a refusal suggests a command or a stake, following it works."""

import itertools
import re
from unittest.mock import patch

import pytest

from bot.engine.admin import own_games
from bot.engine.tables import planning
from bot.facts import Fact, to_json
from bot.wording import SENTENCES
from tests.support.cards import card_of
from tests.support.dice import totals
from tests.support.refusals import is_refusal

COMMAND = re.compile(r"`/([a-z ]+?)(?: \w+:\S+| [\w.]+_\w+| {game})*`")
HOB_OF_TOM = "cast.csv", b"Character,Player,Mina\nHob,tom,7"
SCENARIOS = {}


def advises(*kinds):
    """A scenario is refused, does what the refusal says, and gives the answer to that."""

    def register(scenario):
        SCENARIOS[scenario] = kinds
        return scenario

    return register


def suggested(message):
    assert is_refusal(message), message.text
    return COMMAND.findall(message.text)


def stake_in(message):
    return int(re.search(r"(?:up to|room for) (\d+) mina", message.text)[1])


async def wait_until_the_time_in(tavern, message):
    await tavern.wait(
        int(re.search(r"<t:(\d+)", message.text)[1]) + 1 - tavern.env.now().timestamp()
    )


async def left_with(tavern, mina):
    await tavern.gm.slash("gm take", member=tavern.brynja, amount=100 - mina)
    return tavern.brynja


async def lose(tavern, stake):
    tavern.dice.load(*totals(2))
    await tavern.brynja.slash("craps", stake=stake)


@advises("stake_less")
async def a_smaller_stake(tavern):
    me = await left_with(tavern, 7.5)
    return await me.slash("craps", stake=stake_in(await me.slash("craps", stake=10)))


@advises("stake_less")
async def a_smaller_stake_under_a_cap(tavern):
    me = tavern.brynja
    await me.slash("limit loss", mina=16)
    await lose(tavern, 10)
    return await me.slash("craps", stake=stake_in(await me.slash("craps", stake=10)))


@advises("room_returns")
async def waiting_for_room_rather_than_a_stake_below_the_least(tavern):
    me = tavern.brynja
    await me.slash("limit loss", mina=12)
    for _ in range(2):
        await lose(tavern, 5)
        await tavern.wait(3600)
    refusal = await me.slash("craps", stake=5)
    assert refusal.refuses("past_loss_cap") and "up to" not in refusal.text
    await wait_until_the_time_in(tavern, refusal)
    return await me.slash("craps", stake=stake_in(refusal))


@advises("use_richer_character")
async def switching_character_and_playing_again(tavern):
    me = await left_with(tavern, 10)
    await me.slash("character create", name="Ylva")
    await tavern.gm.slash("gm grant", member=me, amount=50)
    await me.slash("character use", name="Brynja")
    tavern.dice.load(*totals(2))
    board = await me.slash("craps", stake=10)
    refusal = await me.press(board, "Play again")
    await me.slash(*suggested(refusal), name=re.search(r"(\w+) has 50", refusal.text)[1])
    return await me.press(board, "Play again")


@advises("keep_richer_character")
async def keeping_another_character_and_playing_again(tavern):
    me = await left_with(tavern, 10)
    await me.slash("character create", name="Ylva")
    await tavern.gm.slash("gm grant", member=me, amount=50)
    await me.slash("character use", name="Brynja", here=True)
    tavern.dice.load(*totals(2))
    board = await me.slash("craps", stake=10)
    refusal = await me.press(board, "Play again")
    assert refusal.confides("Ylva has 50 mina: switch with `/character use here:true`")
    await me.slash(*suggested(refusal), name="Ylva", here=True)
    return await me.press(board, "Play again")


@advises("pay_yourself")
async def paying_a_character_who_was_named(tavern):
    me = tavern.brynja
    await me.slash("character create", name="Ylva")
    await me.slash("character create", name="Hob")
    await me.slash("character use", name="Ylva")
    refusal = await me.slash("craps", stake=5, character="Hob")
    await me.slash(*suggested(refusal), member=me, amount=5, character="Ylva", to_character="Hob")
    return await me.slash("craps", stake=5, character="Hob")


@advises("claim_stipend", "next_stipend")
async def the_stipend_now_and_later(tavern):
    await tavern.set("stipend_mina", 5)
    me = await left_with(tavern, 0)
    await me.slash(*suggested(await me.slash("craps", stake=5)))
    await lose(tavern, 5)
    await wait_until_the_time_in(tavern, await me.slash("craps", stake=5))
    await me.slash("stipend")
    return await me.slash("craps", stake=5)


@advises("play_for_nothing")
async def a_friendly_game_where_one_can_be_had(tavern):
    await tavern.set("tables_only", True)
    for game in ("craps", "splendarr"):
        await tavern.gm.slash("gm table open", game=game)
    await tavern.brynja.slash("limit break", hours=1)
    (game,) = suggested(await tavern.brynja.slash("craps", stake=10))
    return await tavern.brynja.slash(game, stake=0)


@advises("too_many_matches")
async def resuming_to_finish_one(tavern):
    me = tavern.brynja
    for _ in range(5):
        await me.slash("darts", stake=0)
    await me.press(await me.slash(*suggested(await me.slash("darts", stake=0))), "Cancel")
    return await me.slash("darts", stake=0)


@advises(
    "match_finished",
    "match_cancelled",
    "match_void",
    "match_started",
    "match_full",
    "no_seat",
    "rematch_not_yours",
    "rematch_used",
)
async def opening_ones_own_match(tavern):
    me, other = tavern.brynja, tavern.tom
    board = await me.slash("splendarr", stake=0)
    await tavern.thrain.press(board, "Join")
    refusals = [await other.press_stale(board, "ale:join:1")]
    await me.press(board, "Start")
    refusals += [await other.press_stale(board, each) for each in ("ale:join:1", "ale:secret:1")]
    await me.press(await me.press(board, "Concede"), "Confirm")
    refusals += [await other.press_stale(board, each) for each in ("ale:join:1", "ale:again:1")]
    rematch = await me.press(board, "Play again")
    await me.press(rematch, "Cancel")
    refusals += [await me.press(board, "Play again"), await me.press_stale(rematch, "ale:start:2")]
    await tavern.gm.press(await tavern.gm.slash("gm void", match=1, reason="x"), "Confirm")
    refusals.append(await other.press_stale(board, "ale:join:1"))
    ((game,),) = {tuple(suggested(each)) for each in refusals}
    assert len({each.text for each in refusals}) == 8
    return await other.slash(game, stake=0)


@advises("rematch_on_other_rules")
async def playing_again_on_other_rules(tavern):
    me = tavern.brynja
    tavern.dice.load(3, 4)
    board = await me.slash("craps", stake=10)
    await tavern.gm.slash("gm set", setting="craps.payout", value="1.1")
    _, game = suggested(await me.press(board, "Play again"))
    assert await me.balance() == "Brynja has 105 mina"
    assert "1.1x" in (await me.slash("rules", game=game)).text
    return await me.slash(game, stake=10)


@advises("no_heir", "too_many_characters")
async def making_room_and_an_heir(tavern):
    me = tavern.brynja
    create, _ = suggested(await me.slash("character retire", name="Brynja"))
    for number in itertools.count():
        if is_refusal(answer := await me.slash(create, name=f"Twin {number}")):
            break
    await me.slash(*suggested(answer), name="Twin 1", heir="Twin 0")
    return await me.slash(create, name="One more")


@advises("no_stipend", "see_gm_rules")
async def setting_a_stipend(tavern):
    listing = await tavern.gm.slash(
        *suggested(await tavern.gm.slash("gm set", setting="?", value="1"))
    )
    assert "`stipend_mina`" in listing.text
    await tavern.gm.slash(
        *suggested(await tavern.tom.slash("stipend")), setting="stipend_mina", value="1"
    )
    return await tavern.tom.slash("stipend")


@advises("no_gm_role")
async def naming_a_gm_role(tavern):
    role = tavern.server.create_role("GM")
    deputy = tavern.add("Deputy", roles=[role])
    await tavern.gm.slash(*suggested(await deputy.slash("gm log")), role=role)
    return await deputy.slash("gm log")


@advises("void_first", "undo_first", "no_such_entry", "not_undoable")
async def correcting_in_the_order_advised(tavern):
    gm = tavern.gm
    await gm.slash("gm grant", member=tavern.tom, amount=500)
    await tavern.tom.slash("pay", member=tavern.wren, amount=300)
    await tavern.tom.slash("darts", stake=300)
    await gm.slash("gm set", setting="turn_seconds", value="60")
    assert suggested(await gm.slash("gm undo", entry=3, reason="x")) == [
        "gm void",
        "gm character give",
    ]
    log, _ = suggested(await gm.slash("gm undo", entry=9, reason="x"))
    assert "Entry 1" in (await gm.slash(log)).text
    preview = await gm.slash("gm undo", entry=1, reason="x")
    for command, option, number in re.findall(r"`/(gm \w+) (\w+):(\d+)`", preview.text):
        await gm.press(await gm.slash(command, reason="x", **{option: int(number)}), "Confirm")
    for _ in range(2):
        await gm.press(preview, "Confirm")
    assert "house" not in preview.text and await tavern.tom.balance() == "Tom has 100 mina"
    return preview


@advises("still_banking")
async def leaving_the_bank_to_be_forgotten(tavern):
    board = await tavern.gm.slash("table bank", game="craps")
    await tavern.tom.press(board, "Bet 5")
    await tavern.gm.slash(*suggested(await tavern.gm.slash("privacy forget")), game="craps")
    return await tavern.gm.press(await tavern.gm.slash("privacy forget"), "Confirm")


@advises("bank_does_not_deal")
async def dealing_as_well_as_banking(tavern):
    gm = tavern.gm
    board = await gm.slash("table bank", game="craps")
    await tavern.tom.press(board, "Bet 5")
    board = await gm.slash(*suggested(await gm.press(board, "Roll")), game="craps")
    tavern.dice.load(*totals(2))
    await gm.press(board, "Roll")
    assert "Tom loses 5" in board.text
    return board


@advises("match_damaged")
async def voiding_a_damaged_match(tavern):
    board = await tavern.brynja.slash("darts", stake=5)
    await tavern.sql("UPDATE matches SET terms = ''")
    (void,) = suggested(await tavern.tom.press_stale(board, "ale:leave:1"))
    return await tavern.gm.press(await tavern.gm.slash(void, match=1, reason="x"), "Confirm")


@advises("opens_then_already", "too_many_openings", "opening_is_gone")
async def cancelling_an_opening_to_make_room(tavern):
    gm, night = tavern.gm, {"game": "craps", "opens": "fri 8pm", "minutes": 60}
    with patch.object(planning, "MOST_OPENINGS", 1):
        first = await gm.slash("gm table open", **night)
        (command,) = suggested(await gm.slash("gm table open", **night, weekly=True))
        assert suggested(await gm.slash("gm table open", game="darts", opens="9pm")) == [command]
        await gm.press(await gm.slash(command), "Cancel")
        assert suggested(await gm.press(first, "Cancel")) == [command]
        return await gm.slash("gm table open", **night, weekly=True)


@advises("nothing_to_resume", "no_table_to_close", "card_of_closed_table", "statement_not_yours")
async def looking_something_up(tavern):
    gm = tavern.gm
    card = await gm.slash("gm table open", game="darts")
    play = card.buttons["Play"]
    await gm.slash("gm table close", game="darts")
    page = await tavern.tom.slash("pay", member=gm, amount=1)
    refusals = [
        await gm.slash("resume"),
        await gm.slash("gm table close", game="darts"),
        await gm.press_stale(card, play),
        await gm.press_stale(page, "ale:history:1:9:older"),
    ]
    answers = [await gm.slash(suggested(each)[0].removesuffix(" darts")) for each in refusals]
    assert not any(map(is_refusal, answers))
    return answers[-1]


@advises("cut_stays_paid")
async def taking_back_a_cut_with_its_round(tavern):
    gm = tavern.gm
    await gm.slash("gm table open", game="craps", dealer=tavern.wren, dealer_cut=10)
    await lose(tavern, 10)
    await tavern.wren.press(tavern.messages()[-1], "Roll")
    # As a cut that was paid for a whole shift is stored.
    await gm.slash("gm table close", game="craps")
    detail = to_json(Fact("cut_paid_for_one", amount=100, percent=10, title="Craps", first=1))
    await tavern.sql(f"UPDATE entries SET kind = 'cut', detail = '{detail}' WHERE number = 2")
    await tavern.sql("UPDATE transfers SET entry_number = 2 WHERE reason = 'cut'")
    await tavern.sql("UPDATE cuts SET entry_number = 2")
    assert await tavern.wren.balance() == "Wren has 101 mina"
    preview = await gm.slash("gm void", match=1, reason="x")
    command, entry = re.search(r"`/(gm undo) entry:(\d+)`", preview.text).groups()
    done = await gm.press(await gm.slash(command, entry=int(entry), reason="x"), "Confirm")
    assert await tavern.wren.balance() == "Wren has 100 mina"
    return done


@advises("they_wait_for_players", "they_wait_for_a_gm")
async def handing_out_a_roster_by_name(tavern):
    file = ("cast.csv", b"Character,Player,Mina\nHob,tom,7\nTill,,9")
    preview = await tavern.gm.slash("gm import", file=file)
    claim, give = COMMAND.findall(preview.text)
    await tavern.gm.press(preview, "Confirm")
    await tavern.tom.slash(claim, name="Hob")
    await tavern.gm.press(await tavern.gm.slash("gm character unclaimed"), "Approve")
    assert (await tavern.tom.slash("balance")).confides("Hob is yours, with 7 mina")
    return await tavern.gm.slash(give, name="Till", to=tavern.wren)


@advises("undo_taking_first", "characters_stay")
async def undoing_two_imports_and_mending_what_they_leave(tavern):
    gm, tom = tavern.gm, tavern.tom
    for row in (",Pip,wren,320", f"{tom.id},Pip,wren,200"):
        file = "cast.csv", f"Discord ID,Character,Player,Mina\n{row}".encode()
        preview = await gm.slash("gm import", file=file)
        if "Same character" in preview.buttons:
            await gm.press(preview, "Same character")
        await gm.press(preview, "Confirm")
    first = await gm.slash("gm undo", entry=1, reason="x")
    (undo,) = COMMAND.findall(first.text)
    second = await gm.slash(undo, entry=2, reason="x")
    (give,) = COMMAND.findall(second.text)
    for preview in (second, first, first):
        await gm.press(preview, "Confirm")
    assert "house" not in first.text
    given = await gm.slash(give, name="Pip", member=tom, to=tavern.wren)
    assert given.confides("with 0 mina") and await tom.balance() == "Tom has 100 mina"
    return given


@advises("nothing_to_claim", "no_matching_claims", "matching_approved")
async def looking_up_claims_that_are_over(tavern):
    gm, tom = tavern.gm, tavern.tom
    log = tavern.server.create_text_channel("log")
    await gm.press(await gm.slash("gm import", file=HOB_OF_TOM), "Confirm")
    await gm.slash("gm setup", log_channel=log)
    await tom.press(news := await tom.slash("balance"), "Claim")
    listing = await gm.slash("gm character unclaimed")
    approve = listing.buttons["Approve all matching"]
    await gm.press(listing, "Approve all matching")
    assert "Hob" in (await gm.slash(*COMMAND.findall(tavern.messages(log)[-1].text))).text
    await tom.slash("help")
    assert "Hob" in (await tom.slash(*suggested(await tom.press_stale(news, "ale:claim-own")))).text
    return await gm.slash(*suggested(await gm.press_stale(listing, approve)))


@advises("rows_stay")
async def finding_the_rows_that_a_forget_left(tavern):
    gm, tom = tavern.gm, tavern.tom
    await gm.press(await gm.slash("gm import", file=HOB_OF_TOM), "Confirm")
    await tom.slash("character claim", name="Hob")
    await tom.press(card := await tom.slash("privacy forget"), "Confirm")
    listing = await gm.slash(*COMMAND.findall(card.text))
    assert "Remove it" in listing.buttons
    return listing


@advises("table_is_elsewhere", "board_undone")
async def bringing_down_the_board_that_is_in_play(tavern):
    gm, tom = tavern.gm, tavern.tom
    cellar = tavern.server.create_text_channel("cellar")
    below = await gm.slash("gm table open", where=cellar, game="craps", stakes="standard")
    await gm.slash("gm table open", game="blackjack", stakes="standard")
    strays = tavern.plant({"Bet 5": below.buttons["Bet 5"]}), tavern.plant({"Join": "ale:join:9"})
    (resume,) = suggested(await tom.press(strays[0], "Bet 5"))
    await tom.press(strays[1], "Join")
    assert COMMAND.findall(strays[1].text) == [resume]
    board = await tom.slash(resume)
    assert "Blackjack" in board.text
    return board


@advises("terms_not_kept")
async def reopening_a_table_to_hire_a_dealer(tavern):
    gm, terms = tavern.gm, {"game": "craps", "stakes": "standard", "dealer_cut": 10}
    await gm.slash("gm table open", **terms)
    note = await gm.slash("gm table open", game="craps", dealer=tavern.wren)
    assert note.confides("lost `stakes:standard` and `dealer_cut:10`")
    board = await gm.slash(*COMMAND.findall(note.text), dealer=tavern.wren, **terms)
    assert "5–10 mina" in board.text and "Wren deals" in board.text
    return board


async def write_a_card(tavern, name):
    await tavern.gm.slash("gm game add")
    return await tavern.gm.submit(card=card_of("contest", "d20", name=name))


@advises("no_such_game", "game_is_gone")
async def a_game_that_is_not_there(tavern):
    await tavern.gm.press(await write_a_card(tavern, "Bones"), "Confirm")
    await tavern.tom.press(board := await tavern.tom.slash("play", game="Bones", stake=0), "Cancel")
    await tavern.gm.slash("gm game remove", game="Bones")
    (command,) = suggested(await tavern.tom.press(board, "Play again"))
    assert suggested(await tavern.tom.slash("play", game="Bones", stake=0)) == [command]
    return await tavern.tom.slash(command)


@advises("game_has_no_tables", "game_has_its_command")
async def a_wager_by_the_wrong_command(tavern):
    (command,) = suggested(await tavern.gm.slash("gm table open", game="wager"))
    assert suggested(await tavern.tom.slash("play", game="wager", stake=5)) == [command]
    return await tavern.tom.slash(command, title="A race", stake=5)


@advises("too_many_games")
async def making_room_for_a_game(tavern):
    await tavern.gm.press(await write_a_card(tavern, "Old"), "Confirm")
    with patch.object(own_games, "MOST_GAMES", 1):
        refusal = await write_a_card(tavern, "New")
        await tavern.gm.slash(*COMMAND.findall(refusal.text), game="Old")
        await tavern.gm.fill(refusal, "Edit", card=card_of("contest", "d20", name="New"))
    assert "Confirm" in refusal.buttons
    return refusal


@advises("no_taverns", "owner_keeps_key")
async def opening_a_tavern_and_changing_its_owner(tavern):
    gm, wren = tavern.gm, tavern.wren
    (command,) = suggested(await wren.slash("tavern deposit", amount=1))
    await gm.slash(command, name="The Anvil", owner=wren)
    assert suggested(await gm.slash("tavern key", member=wren, remove=True)) == [command]
    await gm.slash(command, name="The Anvil", owner=tavern.tom)
    return await wren.slash("tavern deposit", amount=1)


@advises("channel_is_anothers")
async def moving_a_channel_to_another_tavern(tavern):
    gm, terms = tavern.gm, {"owner": tavern.wren, "channel": tavern.channel}
    await gm.slash("gm tavern open", name="The Anvil", **terms)
    (command,) = suggested(await gm.slash("gm tavern open", name="The Rat", **terms))
    await gm.fill(await gm.slash(command), "Channels", channel=[str(tavern.channel.id)])
    return await gm.slash("gm tavern open", name="The Rat", **terms)


@advises("till_is_empty", "till_is_the_bank")
async def filling_a_till_and_setting_its_cut(tavern):
    gm, tom = tavern.gm, tavern.tom
    await gm.slash("gm tavern open", name="The Anvil", owner=tavern.wren, channel=tavern.channel)
    await tom.slash(*suggested(await tom.slash("craps", stake=5)), amount=10)
    refusal = await gm.slash("table bank", game="craps", character="Keeper")
    assert not is_refusal(await tavern.wren.slash(*suggested(refusal), game="craps", dealer_cut=5))
    return await tom.slash("craps", stake=5)


@advises("claim_has_fallen_short")
async def approving_a_claim_anyway(tavern):
    gm, tom, sheet = tavern.gm, tavern.tom, ("a.csv", b"Character,Player,Mina\nPip,tom,3")
    await gm.press(await gm.slash("gm import", file=sheet), "Confirm")
    await tom.slash("character claim", name="Pip")
    unwarned = await gm.slash("gm character unclaimed")
    await tom.slash("darts", stake=100)
    listed = await gm.slash(*suggested(await gm.press(unwarned, "Approve")))
    return await gm.press(listed, "Approve anyway")


@advises("menu_is_empty")
async def filling_a_menu(tavern):
    await tavern.gm.slash("gm tavern open", name="The Anvil", owner=tavern.wren)
    await tavern.wren.slash(*suggested(await tavern.tom.slash("menu")), item="Ale", price=1)
    return await tavern.tom.slash("menu")


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.__name__)
async def test_following_the_advice_works(tavern, scenario):
    answer = await scenario(tavern)
    assert not is_refusal(answer), answer.text


def test_every_sentence_that_names_a_command_has_a_scenario():
    advising = {
        kind
        for kind, sentence in SENTENCES.items()
        if isinstance(sentence, str) and re.search(r"`/[a-z]|command}", sentence)
    }
    followed = {kind for kinds in SCENARIOS.values() for kind in kinds}
    assert advising - followed == {"went_wrong", "ledger_in_doubt"}  # these suggest only a look


async def test_nobody_fills_in_a_form_only_to_be_refused(tavern):
    card = await tavern.gm.slash("gm table open", game="darts", dealer=tavern.wren)
    assert (await tavern.wren.press(card, "Play")).refuses("dealer_cannot_bet")
    lobby = await tavern.tom.slash("craps", stake=5, seats=2)
    duel = await tavern.tom.slash("splendarr", stake=5)
    await tavern.thrain.press(duel, "Join")
    me = await left_with(tavern, 0.5)
    for board, label in ((lobby, "Join"), (duel, "Back Tom")):
        assert (await me.press(board, label)).refuses("stake_not_covered")
    await tavern.gm.slash("limit break", hours=1)
    assert (await tavern.gm.press(lobby, "Join")).refuses("on_a_break")
