async def test_a_grant_to_a_role_gives_the_true_count_or_says_why_it_cannot(tavern):
    role, empty = tavern.server.create_role("Watch"), tavern.server.create_role("Nobody")
    watch = [tavern.add(name, roles=[role]) for name in ("Ash", "Birch", "Cedar")]
    tavern.server.add_member(tavern.env.create_user("Golem", bot=True), roles=[role])
    assert (await tavern.gm.slash("gm grant", amount=2.5, role=role)).refuses("cannot_list_members")
    await tavern.restart(members_intent=True)
    done = await tavern.gm.slash("gm grant", amount=2.5, role=role)
    assert f"2.5 mina each to 3 members with <@&{role.id}>: 7.5 mina in all" in done.text
    assert (await tavern.gm.slash("gm grant", amount=1, role=empty)).refuses("role_is_empty")
    assert (await tavern.gm.slash("gm grant", amount=1)).refuses("grant_needs_one_target")
    assert [await each.balance() for each in (watch[0], tavern.tom)] == [
        "Ash has 102.5 mina",
        "Tom has 100 mina",
    ]
