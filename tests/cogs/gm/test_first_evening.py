"""The five commands that open the GM's guide, read from it and typed as they stand."""

import re
from pathlib import Path

from tests.support.dice import totals

GUIDE = (Path(__file__).parents[3] / "docs" / "gms.md").read_text("utf-8")


async def test_the_first_evening_goes_as_the_guide_says(tavern):
    log, ylva = tavern.server.create_text_channel("gm-log"), tavern.add("ylva_k")
    sheet = re.search(r"(?s)```csv\n(.*?)```", GUIDE)[1].encode()
    things = {"#gm-log": log, "purses.csv": ("purses.csv", sheet), "@Tom": tavern.tom}
    steps = re.findall(r"(?m)^\d\. `/([a-z ]+?)((?: \w+:\S+)*)`", GUIDE.split("\n## ")[1])

    async def next_step():
        command, typed = steps.pop(0)
        options = dict(each.split(":") for each in typed.split())
        filled = {name: things.get(value, value) for name, value in options.items()}
        return await tavern.gm.slash(command, **filled)

    assert len(steps) == 5
    assert (await next_step()).confides("every permission")
    await tavern.gm.press(await next_step(), "Confirm")
    table = await next_step()
    await ylva.press(await ylva.slash("help"), "Claim all")
    await tavern.gm.press(await tavern.gm.slash("gm character unclaimed"), "Approve all matching")
    await ylva.press(table, "Bet 5")
    tavern.dice.load(*totals(2))
    await tavern.tom.press(table, "Roll")
    await next_step()
    assert any("Tom" in each.text and "shift" in each.text for each in tavern.messages())
    books = await next_step()
    assert books.confides("Craps took +5") and books.confides("The books balance")
    assert await ylva.balance() == "Sigrún has 2,395 mina"
    assert "Closed the craps table" in tavern.messages(log)[-1].text
