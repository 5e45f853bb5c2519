HOSTILE = "@everyone <@&123> **x** [a](http://b.c)"
ESCAPED = r"\@everyone \<\@&123\> \*\*x\*\* \[a\](http\://b.c)"


async def test_users_text_stays_text_everywhere(scene):
    await scene.gm.slash("gm setup", log_channel=scene.channel)
    answers = [
        await scene.brynja.slash("character create", name=HOSTILE),
        await scene.brynja.slash("pay", member=scene.tom, amount=1, note=HOSTILE),
        await scene.brynja.slash("roll", dice="d6", label=HOSTILE),
        await scene.brynja.slash("leaderboard"),
        await scene.tom.slash("history"),
        await scene.tom.press(await scene.tom.slash("craps", stake=5, luck=HOSTILE), "Receipt"),
        await scene.gm.slash("gm void", match=1, reason=HOSTILE),
        await scene.gm.slash("gm log"),
    ]
    assert all(ESCAPED in answer.text for answer in answers)
    await scene.gm.slash("gm grant", amount=1, member=scene.brynja, reason=HOSTILE)
    await scene.brynja.slash("darts", stake=1)
    for message in scene.messages():
        stored = message.stored
        assert not (stored.mention_everyone or stored.ping_user_ids or stored.ping_role_ids)
        assert "<@&123>" not in message.text
