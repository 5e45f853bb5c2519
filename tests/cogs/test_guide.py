import re

import pytest

from bot.games import GAMES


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
    assert all(guide.confides(f"/{game}") for game in GAMES)
    await tavern.brynja.press(guide, "Craps")
    assert "10–20 mina" in guide.text and "689/1944" in guide.text
