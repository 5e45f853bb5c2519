"""What a GM is told on taking something back, or on looking into it later."""

from tests.cogs.gm.test_cast import approve_matching, bring_in, sheet
from tests.support.dice import totals


async def undo(tavern, entry):
    return await tavern.gm.slash("gm undo", entry=entry, reason="a slip")


async def test_a_new_display_name_is_not_listed_as_another_character(tavern):
    member = tavern.add("sig", nick="Sigrún")
    await member.slash("darts", stake=10)
    tavern.leave(member)
    text = (await tavern.gm.slash("gm history", member=member)).text
    assert "Sigrún has 90 mina" in text and text.endswith("Still staked: 10 mina in Darts #1")


async def test_every_retired_namesake_has_a_statement_within_reach(tavern):
    me, gm = tavern.brynja, tavern.gm
    await me.slash("balance")
    for amount in (1, 2):
        await me.slash("character create", name="Hilda")
        await gm.slash("gm grant", member=me, amount=amount)
        await me.slash("character retire", name="Hilda")
    await me.slash("character create", name="Hilda")
    for reader, command, whose in ((gm, "gm history", {"member": me}), (me, "history", {})):
        statement = await reader.slash(command, character="Hilda", **whose)
        for amount in (2, 1):
            await reader.press(statement, "Retired namesake")
            assert f"−{amount} Retirement" in statement.text
        assert not statement.buttons


async def test_undoing_an_import_says_how_many_starting_purses_come_back(tavern):
    tom, wren, veteran = tavern.tom, tavern.wren, tavern.brynja
    await veteran.slash("balance")
    await bring_in(tavern, ("Hilda", "tom", 1250), ("Pip", "wren", 320), ("Ylva", "brynja", 5))
    tavern.dice.load(*totals(2))
    await tom.slash("craps", stake=10)
    for member, name in ((tom, "Hilda"), (wren, "Pip"), (veteran, "Ylva")):
        await member.slash("character claim", name=name)
    await approve_matching(tavern)
    assert "starting purse that comes back to 2 members" in (await undo(tavern, 1)).text


async def test_giving_a_character_to_the_right_member_accounts_for_both_starting_purses(tavern):
    wrong, right = tavern.tom, tavern.wren
    await bring_in(tavern, ("Pip", "tom", 320))
    await right.slash("character claim", name="Pip")
    await right.slash("balance")
    tavern.dice.load(*totals(2))
    await wrong.slash("craps", stake=10)
    await wrong.slash("character claim", name="Pip")
    await approve_matching(tavern)
    gift = (await tavern.gm.slash("gm character give", name="Pip", member=wrong, to=right)).text
    assert "Pip, with 320 mina" in gift and "gets back 90 mina" in gift
    assert "100 mina of the starting purse went back" in gift
    assert "Money supply: 410 mina" in (await tavern.gm.slash("gm books")).text


async def test_an_import_that_hands_a_character_over_promises_no_undoing_of_that(tavern):
    await bring_in(tavern, ("Pip", "wren", 320))
    with_id = sheet((tavern.tom.id, "Pip", "wren", 320), header="Discord ID,Character,Player,Mina")
    preview = await tavern.gm.slash("gm import", file=with_id)
    await tavern.gm.press(preview, "Confirm")
    assert "handing over 1 character. `/gm undo entry:2` reverses the purses alone" in preview.text
    assert "stay with their members" in (await undo(tavern, 2)).text


async def test_an_import_says_that_it_will_replace_a_starting_purse(tavern):
    await bring_in(tavern, ("Pip", "wren", 320))
    await tavern.tom.slash("balance")
    with_id = sheet((tavern.tom.id, "Pip", "wren", 320), header="Discord ID,Character,Player,Mina")
    preview = await tavern.gm.slash("gm import", file=with_id)
    assert "replaces the starting purse of 1 member" in preview.text
    await tavern.gm.press(preview, "Confirm")
    assert "Money supply: 320 mina" in (await tavern.gm.slash("gm books")).text


async def test_a_later_import_or_take_is_named_before_the_house_bears_it(tavern):
    for amount in (1250, 1000):
        await bring_in(tavern, ("Pip", "wren", amount))
    first = await undo(tavern, 1)
    assert "Entry 2 has since taken 250 mina from Pip" in first.text
    await tavern.gm.press(first, "Confirm")
    assert "Pip: nothing to give back" in (await undo(tavern, 2)).text
    await tavern.gm.slash("gm grant", member=tavern.tom, amount=50)
    await tavern.gm.slash("gm take", member=tavern.tom, amount=120)
    text = (await undo(tavern, 4)).text
    assert "Entry 5 has since taken 120 mina from Tom" in text
    assert "20 more is already gone" in text and "bears the 20 mina that is gone" in text
    assert "spent" not in text  # a GM took it


async def test_a_character_who_returned_their_own_starting_purse_is_owed_nothing(tavern):
    tom = tavern.tom
    await bring_in(tavern, ("Pip", "tom", 320))
    tavern.dice.load(*totals(2))
    await tom.slash("craps", stake=10)
    await tom.slash("character claim", name="Pip")
    await approve_matching(tavern)
    gift = await tavern.gm.slash("gm character give", name="Tom", member=tom, to=tavern.wren)
    assert "Tom, with 0 mina" in gift.text and "gets back" not in gift.text


async def test_a_starting_purse_that_went_back_in_part_is_not_called_smaller(tavern):
    await bring_in(tavern, ("Pip", "tom", 3))
    await tavern.tom.slash("character claim", name="Pip")
    unwarned = await tavern.gm.slash("gm character unclaimed")
    tavern.dice.load(*totals(2))
    await tavern.tom.slash("craps", stake=10)
    assert (await tavern.gm.press(unwarned, "Approve")).refuses("claim_has_fallen_short")
    await tavern.gm.press(await tavern.gm.slash("gm character unclaimed"), "Approve anyway")
    claimed = await tavern.tom.slash("help")
    assert "93 mina of the starting purse went back" in claimed.text


async def test_advice_names_the_character_who_staked_paid_or_was_taken_from(tavern):
    gm, tom = tavern.gm, tavern.tom
    await gm.slash("gm grant", member=tom, amount=50)
    await tom.slash("character create", name="Hob")
    await tom.slash("pay", member=tom, amount=150, character="Tom", to_character="Hob")
    await tom.slash("darts", stake=10)
    await tom.slash("pay", member=tavern.wren, amount=20)
    await gm.slash("gm take", member=tom, amount=30)
    text = (await undo(tavern, 1)).text
    for words in ("Hob has 10 mina staked", "Hob has since paid out 20", "taken 30 mina from Hob"):
        assert words in text


async def test_the_gm_is_told_when_a_gift_leaves_its_old_member_nothing(tavern):
    tom, wren = tavern.tom, tavern.wren
    await tom.slash("pay", member=wren, amount=1)
    gift = await tavern.gm.slash("gm character give", name="Tom", member=tom, to=wren)
    assert "Tom, with 99 mina" in gift.text and "nothing left" in gift.text
    gift = await tavern.gm.slash("gm character give", name="Tom", member=wren, to=tom)
    assert "99 mina" in gift.text and "nothing left" not in gift.text
