HOSTILE = "@everyone <@&123> **x** [a](http://b.c)"
ESCAPED = r"\@everyone \<\@&123\> \*\*x\*\* \[a\](http\://b.c)"


async def test_users_text_stays_text_everywhere(tavern):
    await tavern.gm.slash("gm setup", log_channel=tavern.channel)
    answers = [
        await tavern.brynja.slash("character create", name=HOSTILE),
        await tavern.brynja.slash("pay", member=tavern.tom, amount=1, note=HOSTILE),
        await tavern.brynja.slash("roll", dice="d6", label=HOSTILE),
        await tavern.brynja.slash("leaderboard"),
        await tavern.tom.slash("history"),
    ]
    rows = f"character,player,mina\n{HOSTILE},Wren,1\nHob,@everyone,1"
    preview = await tavern.gm.slash("gm import", file=("cast.csv", rows.encode()))
    await tavern.gm.slash("gm import", file=("cast.csv", rows.encode()))  # left at its question
    for label in ("New character", "Confirm"):
        await tavern.gm.press(preview, label)
    await tavern.tom.slash("character claim", name="Hob")
    answers += [
        await tavern.wren.slash("help"),
        await tavern.tom.slash("character claim", name=HOSTILE),
        await tavern.gm.slash("gm character unclaimed", remove=HOSTILE),
        await tavern.gm.slash("gm character give", name=HOSTILE, to=tavern.thrain),
    ]
    assert (await tavern.tom.slash("help")).confides(f"You did not get {ESCAPED[:20]}")
    await tavern.brynja.slash("craps", stake=5, luck=HOSTILE, pace="posts")
    answers += [
        await tavern.tom.slash("verify", match=1),
        await tavern.tom.slash("verify", luck=HOSTILE),
        await tavern.tom.slash("verify"),
        await tavern.gm.slash("gm void", match=1, reason=HOSTILE),
        await tavern.gm.slash("gm log"),
        await tavern.wren.slash("wager", title=HOSTILE, stake=1, referee=tavern.brynja),
        await tavern.wren.slash("history"),
        await tavern.wren.slash("match", match=2),
    ]
    assert all(ESCAPED in answer.text for answer in answers)
    await tavern.tom.slash("match", match=1, public=True)
    await tavern.gm.slash("gm grant", amount=1, member=tavern.brynja, reason=HOSTILE)
    await tavern.brynja.slash("darts", stake=1)
    for message in tavern.messages():
        stored = message.stored
        assert not (stored.mention_everyone or stored.ping_user_ids or stored.ping_role_ids)
        assert "<@&123>" not in message.text
