import json


async def test_privacy_export_and_forget(tavern):
    await tavern.tom.slash("pay", member=tavern.wren, amount=1)
    exported = await (await tavern.tom.slash("privacy export")).download("my-alehouse-data.json")
    assert json.loads(exported)["user_id"] == str(tavern.tom.id)
    await tavern.tom.press(await tavern.tom.slash("privacy forget"), "Cancel")
    preview = await tavern.tom.slash("privacy forget")
    assert preview.confides("Tom will be gone for good, with 99 mina")
    await tavern.tom.press(preview, "Confirm")
    assert "Payment from A forgotten guest" in (await tavern.wren.slash("history")).text
    assert await tavern.tom.balance() == "Tom has 0 mina"
