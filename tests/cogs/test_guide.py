import re

import pytest

from bot.games import BUILT_IN


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("craps", ["5–10 mina", "165325/419904", "−40.94%", "3 more rolls"]),
        ("blackjack", ["stake 10, receive 15", "−26.23%", "returns your stake"]),
        ("darts", ["1.85 points", "16–19 inner ring (3)"]),
        ("splendarr", ["7 draws of 19", "429 tosses in 2048"]),
    ],
)
async def test_rules_give_the_limits_and_exact_odds(tavern, game, words):
    rules = await tavern.brynja.slash("rules", game=game)
    assert all(map(rules.confides, words))
    assert not re.search("(3|three) swords|equilibrium", rules.text, re.IGNORECASE)


async def test_rules_follow_the_rules_in_force_and_help_leads_to_them(tavern):
    await tavern.set("craps.payout", 2.5)
    await tavern.set("craps.point_rolls", 2)
    await tavern.gm.slash("gm table open", game="craps")
    assert "−11.39%" in (await tavern.brynja.slash("rules")).text
    guide = await tavern.brynja.slash("help")
    assert all(guide.confides(f"/{game}") for game in BUILT_IN)
    await tavern.brynja.press(guide, "Games")
    await tavern.brynja.press(guide, "Craps")
    assert "10–20 mina" in guide.text and "689/1944" in guide.text


async def every_page_of_help(tavern):
    guide = await tavern.brynja.slash("help")
    pages = [guide.text]
    for label in list(guide.buttons):
        await tavern.brynja.press(guide, label)
        pages.append(guide.text)
        await tavern.brynja.press(guide, "Back")
        assert guide.text == pages[0]
    return pages


async def test_help_has_a_page_for_each_button_and_mentions_real_commands(tavern):
    await tavern.set("stipend_mina", 5)
    pages = await every_page_of_help(tavern)
    assert len(set(pages)) == len(pages) > 1
    registered = {each.name: str(each.id) for each in await tavern.bot.tree.fetch_commands()}
    groups = tavern.bot.tree.walk_commands()
    runnable = {each.qualified_name for each in groups if not hasattr(each, "commands")}
    mentions = dict(re.findall(r"</(.+?):(\d+)>", " ".join(pages)))
    assert {*BUILT_IN, "stipend", "gm table open"} <= mentions.keys() <= runnable
    assert all(number == registered[name.split()[0]] for name, number in mentions.items())


async def test_commands_stay_clickable_after_a_restart_that_needs_no_sync(tavern):
    await tavern.restart()
    assert "</craps:" in (await tavern.brynja.slash("help")).text


async def test_help_gives_the_clock_of_the_servers_own_pace(tavern):
    for pace, clock in (("posts", "1 day"), ("live", "5 minutes")):
        await tavern.set("pace", pace)
        page = await tavern.tom.press(await tavern.tom.slash("help"), "Games")
        assert f"You have {clock} for a move" in page.text


async def test_help_spells_out_commands_whose_ids_are_unknown(tavern):
    tavern.bot.command_ids.clear()
    words = " ".join(await every_page_of_help(tavern))
    assert "`/craps`" in words and "`/table deal`" in words and "</" not in words


async def test_the_fine_print_and_other_games_are_a_press_from_the_rules(tavern):
    rules = await tavern.tom.slash("rules", game="craps")
    first = rules.text
    assert "without rounding" not in first and "for a move" not in first
    await tavern.tom.press(rules, "Fine print")
    assert rules.confides("without rounding")
    await tavern.tom.press(rules, "How to play")
    assert rules.text == first
    await tavern.tom.press(rules, "Other games")
    await tavern.tom.press(rules, "Darts")
    assert "bullseye" in rules.text


async def test_the_rules_say_how_much_the_dealer_will_play_for(tavern):
    await tavern.set("blackjack.max_stake", 12)
    darts = await tavern.tom.slash("rules", game="darts")
    splendarr = await tavern.tom.slash("rules", game="splendarr")
    for page in darts, await tavern.tom.press(splendarr, "Fine print"):
        assert "Play the dealer, for up to blackjack's top stake here" in page.text
    for game in "darts", "splendarr":
        assert "Play the dealer" in (await tavern.tom.slash(game, stake=12)).buttons
        assert "Play the dealer" not in (await tavern.wren.slash(game, stake=13)).buttons
