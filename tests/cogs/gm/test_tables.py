async def test_a_timed_tables_card_gives_its_hours_and_closes_at_a_late_press(tavern):
    card = await tavern.gm.slash("gm table open", game="craps", minutes=60)
    assert "Craps: open until <t:" in card.text
    await tavern.wait(3601)
    assert (await tavern.brynja.press(card, "Play")).refuses("card_of_closed_table")
    assert "this table has closed" in card.text and card.buttons == {}
