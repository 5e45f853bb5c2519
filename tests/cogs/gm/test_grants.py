async def test_a_grant_to_a_role_gives_the_true_count_or_says_why_it_cannot(scene):
    role, empty = scene.server.create_role("Watch"), scene.server.create_role("Nobody")
    watch = [scene.add(name, roles=[role]) for name in ("Ash", "Birch", "Cedar")]
    scene.server.add_member(scene.env.create_user("Golem", bot=True), roles=[role])
    assert (await scene.gm.slash("gm grant", amount=2.5, role=role)).refuses(
        "nobody was paid. Ask the host"
    )
    await scene.restart(members_intent=True)
    done = await scene.gm.slash("gm grant", amount=2.5, role=role)
    assert "2.5 mina each to 3 members: 7.5 mina in all" in done.text
    assert (await scene.gm.slash("gm grant", amount=1, role=empty)).refuses("No member has")
    assert (await scene.gm.slash("gm grant", amount=1)).refuses("Give either")
    assert [await each.balance() for each in (watch[0], scene.tom)] == [
        "Ash has 102.5 mina",
        "Tom has 100 mina",
    ]
