import json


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
