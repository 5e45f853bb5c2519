import pytest

from tests.support.dice import totals
from tests.support.refusals import reads_as
from tests.support.tavern import Message


@pytest.fixture
async def staff(tavern):
    role = tavern.server.create_role("Staff")
    await tavern.gm.slash("gm setup", staff_role=role)
    return tavern.add("Hilda", roles=[role]), tavern.add("Ylva", roles=[role])


async def lose_a_round(tavern, board, dealer):
    tavern.dice.load(*totals(2))
    await tavern.tom.press(board, "Bet 10")
    await dealer.press(board, "Roll")


async def test_staff_deal_and_bank_and_have_no_other_power(tavern, staff):
    hilda, _ = staff
    assert (await tavern.tom.slash("table deal", game="craps")).refuses("not_staff")
    assert (await hilda.slash("gm table open", game="craps", stakes="high")).is_private
    assert not [each for each in tavern.messages() if not each.is_private]
    board = await hilda.slash("table deal", game="craps")
    assert "5–10" in board.text
    assert (await hilda.slash("table leave", game="craps")).confides("it has closed")
    assert board.buttons == {}


async def test_a_night_shows_in_statements_the_books_and_the_summary(tavern, staff):
    hilda, ylva = staff
    await hilda.slash("table bank", game="craps", dealer_cut=10)
    board = await ylva.slash("table deal", game="craps")
    assert "Ylva deals for 10% · Hilda banks" in board.text
    for _ in range(2):
        await lose_a_round(tavern, board, ylva)
        await tavern.restart()
    await ylva.slash("table leave", game="craps")
    public = [each for each in tavern.messages() if not each.is_private]
    assert len(public) == 2 and "Hilda's take as the bank: +20" in public[1].text
    assert "Ylva" not in board.text.split("Craps #2")[0]
    for member in (tavern.tom, hilda, ylva):
        statement = (await member.slash("history")).text
        assert "#1" in statement and "#2" in statement
    books = (await tavern.gm.slash("gm books")).text
    assert "Hilda" in books and "+20" in books


async def test_a_dealer_who_leaves_the_server_hands_the_round_to_the_bot(tavern, staff):
    _, ylva = staff
    await tavern.gm.slash("gm table open", game="craps", stakes="standard")
    board = await ylva.slash("table deal", game="craps")
    tavern.dice.load(*totals(4, 4))
    await tavern.tom.press(board, "Bet 10")
    await ylva.press(board, "Roll")
    tavern.server.remove_member(ylva.actor)
    await tavern.env.settle()
    for _ in range(2):
        await tavern.wait(901)
    assert "Tom wins 15" in board.text
    await tavern.tom.press(board, "Bet 10")
    await tavern.wait(901)
    assert "Ylva deals" not in board.text


async def test_a_table_says_that_its_bank_is_broke_and_takes_bets_once_it_is_not(tavern, staff):
    hilda, _ = staff
    await hilda.slash("pay", member=tavern.wren, amount=94)
    board = await hilda.slash("table bank", game="craps")
    tavern.dice.load(*totals(7, 7))
    await tavern.tom.press(board, "Bet 10")
    assert "could not cover" not in board.text
    await tavern.tom.press(board, "Roll")
    assert "Hilda could not cover another bet" in board.text and "Press a bet" not in board.text
    await tavern.wren.slash("pay", member=hilda, amount=50)
    assert "could not cover" not in board.text
    await tavern.tom.press(board, "Bet 10")
    board = tavern.messages()[-1]
    assert "Craps #2" in board.text and "could not cover" not in board.text


async def test_a_blackjack_table_tells_guests_and_dealer_what_to_press(tavern, staff):
    hilda, _ = staff
    board = await hilda.slash("table deal", game="blackjack")
    tavern.dice.load(10, 9, 10, 5, 2)
    await tavern.tom.press(board, "Bet 10")
    await hilda.press(board, "Deal")
    assert (await tavern.wren.press(board, "Hit")).refuses("not_in_round")
    stand = board.buttons["Stand"]
    await tavern.tom.press(board, "Stand")
    assert "Hilda to draw." in board.text
    await hilda.press(board, "Draw")
    assert (await tavern.tom.press_stale(board, stand)).refuses("round_is_over")


async def test_a_shift_at_splendarr_is_counted_in_games(tavern, staff):
    hilda, _ = staff
    await hilda.slash("table deal", game="splendarr")
    await hilda.slash("table leave", game="splendarr")
    assert any("after 0 finished games" in each.text for each in tavern.messages())


async def test_where_a_person_deals_the_bots_seat_is_the_houses(tavern, staff):
    hilda, _ = staff
    await hilda.slash("table deal", game="darts")
    board = await tavern.tom.slash("darts", stake=5)
    await tavern.tom.press(board, "Play the dealer")
    tavern.dice.load(20, 1, *[1, 20] * 3)
    await hilda.press(board, "Roll for order")
    for _ in range(3):
        await tavern.tom.press(board, "Throw")
    assert "The house wins" in board.text and "The dealer" not in board.text
    await hilda.slash("table leave", game="darts")
    assert any("Biggest winner: The house" in each.text for each in tavern.messages())


async def banked_round_in_hand(tavern):
    """The GM banks for a cut of 10%, and Wren has rolled a point for Tom."""
    await tavern.gm.slash("gm table open", game="craps", stakes="standard", dealer=tavern.wren)
    board = await tavern.gm.slash("table bank", game="craps", dealer_cut=10)
    await tavern.tom.press(board, "Bet 10")
    tavern.dice.load(*totals(4))
    await tavern.wren.press(board, "Roll")
    return board


async def test_a_round_shows_its_own_terms_and_bank_once_the_tables_have_changed(tavern):
    board = await banked_round_in_hand(tavern)
    assert "Craps #1\n" in board.text
    await tavern.set("craps.payout", 2)
    await tavern.gm.slash("table leave", game="craps")
    assert "a win pays 2x\nWren deals · the house banks" in board.text
    assert "Craps #1 · 5–10 mina · a win pays 1.5x · Keeper banks\n" in board.text


async def test_one_banks_cut_is_not_shown_beside_anothers_name(tavern):
    board = await tavern.gm.slash("gm table open", game="craps", dealer=tavern.wren)
    await tavern.tom.press(board, "Bet 10")
    board = await tavern.gm.slash("table bank", game="craps", dealer_cut=20)
    assert "Wren deals · the house banks" in board.text


async def test_a_bank_that_leaves_is_told_its_take_and_what_it_still_covers(tavern):
    board = await banked_round_in_hand(tavern)
    tavern.dice.load(*totals(7))
    await tavern.wren.press(board, "Roll")
    await tavern.tom.press(board, "Bet 5")
    left = await tavern.gm.slash("table leave", game="craps")
    assert left.confides("Keeper has banked 1 round at it, for a take of +10 mina")
    assert left.confides("Keeper still banks #2,")


async def test_a_dealer_who_leaves_mid_round_stays_in_its_story(tavern):
    board = await banked_round_in_hand(tavern)
    tavern.dice.load(*totals(7))
    await tavern.wren.slash("table leave", game="craps")
    assert any("The bot took over #1" in each.text for each in tavern.messages())
    story = (await tavern.tom.press(board, "Receipt")).text
    assert "Wren rolls 2+2" in story
    assert "The dealer rolls 3+4" in story
    await tavern.wren.press(await tavern.wren.slash("privacy forget"), "Confirm")
    assert "Wren" not in (await tavern.tom.slash("match", match=1)).text


async def test_a_table_that_closes_with_its_last_staff_says_where_the_bets_went(tavern):
    board = await tavern.gm.slash("table deal", game="craps")
    await tavern.tom.press(board, "Bet 10")
    await tavern.gm.slash("table leave", game="craps")
    assert "The bets on the next round went back." in board.text
    assert await tavern.tom.balance() == "Tom has 100 mina"


async def test_nobody_is_told_to_take_over_a_bank_that_has_been_taken_over(tavern, staff):
    hilda, ylva = staff
    board = await hilda.slash("table bank", game="craps")
    await hilda.slash("limit loss", mina=5)
    await tavern.tom.press(board, "Bet 10")
    board = await ylva.slash("table bank", game="craps")
    assert (await tavern.wren.press(board, "Bet 5")).refuses("last_bank_is_broke")
    await tavern.tom.press(board, "Roll")
    await tavern.wren.press(board, "Bet 5")
    assert "Next bets: Wren 5" in board.text


async def test_nobody_who_cannot_bet_is_told_to(tavern, staff):
    hilda, ylva = staff
    board = await hilda.slash("table bank", game="blackjack")
    await tavern.tom.press(board, "Bet 10")
    assert (await hilda.press(board, "Deal")).refuses("bank_does_not_deal")
    tavern.dice.load(10, 9, 10, 8)
    await tavern.tom.press(board, "Deal")
    board = await ylva.slash("table deal", game="blackjack")
    for member in staff:
        assert (await member.press(board, "Hit")).refuses("only_watching")
    await tavern.gm.slash("gm table close", game="blackjack")
    assert (await tavern.wren.press(board, "Hit")).refuses("only_watching")


async def test_an_evening_is_settled_and_told_though_its_people_have_left_the_server(tavern, staff):
    hilda, ylva = staff
    gm = tavern.gm
    wager = await tavern.brynja.slash("wager", title="A race", stake=10, referee=tavern.wren)
    await tavern.thrain.press(wager, "Join")
    await hilda.slash("table bank", game="craps", dealer_cut=10)
    board = await ylva.slash("table deal", game="craps")
    await tavern.tom.press(board, "Bet 10")
    tavern.dice.load(*totals(4, 7))
    await ylva.press(board, "Roll")
    for member in (hilda, ylva, tavern.tom, tavern.wren):
        tavern.leave(member)
    await tavern.wait(301)
    assert "closed" in board.text
    assert "Keeper banks" in (await gm.slash("table bank", game="craps")).text
    await gm.press(wager, "Begin")
    await gm.press(await gm.press(wager, "Draw"), "Confirm")
    assert "Hilda banks" in (await gm.slash("match", match=2)).text
    recap = (await gm.slash("recap")).text.replace("\u00a0", " ")
    assert "Hilda +9 and Ylva +1" in recap and "Tom −10" in recap and "1 wager" in recap


async def test_closing_a_table_claims_no_refund_of_a_lobbys_stakes(tavern):
    await tavern.gm.slash("gm table open", game="darts")
    await tavern.tom.slash("darts", stake=10)
    closed = (await tavern.gm.slash("gm table close", game="darts")).text
    assert "Lobbies and matches that are open will carry on" in closed and "back" not in closed
    assert await tavern.tom.balance() == "Tom has 90 mina"


async def test_whoever_changes_the_percentage_is_told(tavern, staff):
    hilda, _ = staff
    await tavern.gm.slash("gm table open", game="craps", dealer=tavern.wren, dealer_cut=20)
    assert (await hilda.slash("table bank", game="craps")).confides("was 20%, and is now 0%")
    assert (await hilda.slash("table leave", game="craps")).confides("was 0%, and is now 20%")
    assert not (await hilda.slash("table bank", game="craps", dealer_cut=20)).is_private


@pytest.mark.parametrize("work", ["deal", "bank"])
async def test_staff_who_lose_the_role_are_relieved_at_the_next_bet(tavern, staff, work):
    hilda, _ = staff
    await tavern.gm.slash("gm table open", game="craps")
    board = await hilda.slash(f"table {work}", game="craps")
    await tavern.tom.press(board, "Bet 10")
    await tavern.tom.press(board, "Take back")
    assert f"Hilda {work}s" in board.text
    await tavern.gm.slash("gm setup", staff_role=tavern.server.create_role("New staff"))
    await tavern.wait(60)
    await tavern.tom.press(board, "Bet 10")
    await tavern.tom.press(board, "Take back")
    assert "Hilda" not in board.text


async def test_a_dealer_whom_a_gm_seated_needs_no_role(tavern):
    board = await tavern.gm.slash("gm table open", game="craps", dealer=tavern.wren)
    await lose_a_round(tavern, board, tavern.wren)
    assert "Wren deals" in board.text


async def test_a_table_warns_of_its_bank_for_just_as_long_as_the_bank_is_on_a_break(tavern, staff):
    hilda, _ = staff
    board = await hilda.slash("table bank", game="craps")
    await hilda.slash("limit break", hours=1)
    assert "could not cover" in board.text
    await tavern.restart()
    await tavern.wait(3602)
    assert "could not cover" not in board.text


async def test_a_table_that_closes_with_no_bets_claims_no_refund(tavern):
    board = await tavern.gm.slash("gm table open", game="craps")
    closed = await tavern.gm.slash("gm table close", game="craps")
    assert "has closed" in board.text and "back" not in board.text + closed.text


@pytest.mark.parametrize("lacking", ["use_application_commands", "send_messages"])
async def test_nobody_stakes_by_button_where_they_may_not_use_commands(tavern, lacking):
    table = await tavern.gm.slash("gm table open", game="craps")
    lobby = await tavern.brynja.slash("darts", stake=5)
    tavern.allow(tavern.channel, **{lacking: False})
    for board, label in ((table, "Bet 10"), (table, "Other bet"), (lobby, "Join")):
        await tavern.tom.press(board, label)
        assert reads_as("no_commands_here", Message(tavern, tavern.tom.last.response).text)
    assert "Tom" not in table.text + lobby.text


async def test_reopening_a_table_without_its_dealer_names_them_among_what_was_lost(tavern):
    await tavern.gm.slash("gm table open", game="craps", dealer=tavern.wren, dealer_cut=10)
    note = await tavern.gm.slash("gm table open", game="craps", minutes=60)
    assert note.confides("lost `dealer` and `dealer_cut:10`")
