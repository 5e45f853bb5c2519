import discord

from tests.support.tavern import Member


def roster(scene):
    rows = f"{scene.brynja.id};Brynja;1.250,00\n;Old Tom;7,5\n"
    rows += f"<@{scene.thrain.id}>;Dáin;40 mina\nTOTAL;;1.297,50"
    return "purses.csv", f"Winter\nDiscord ID;Character;Mina\n{rows}".encode("cp1252")


async def test_every_gm_command_and_button_refuses_a_guest_a_former_gm_and_an_outsider(scene):
    role = scene.server.create_role("GM")
    await scene.gm.slash("gm setup", role=role)
    former = scene.add("Former", roles=[role])
    assert "House rules" in (await former.slash("gm rules")).text
    scene.env.backend.remove_member_role(scene.server.id, former.id, role.id)
    _, _, foreign = scene.add_server()
    outsider = Member(scene, scene.server.add_member(foreign.actor.user))
    board = await scene.brynja.slash("craps", stake=5)
    samples = {
        "string": "craps",
        "integer": 1,
        "number": 1.0,
        "user": scene.tom,
        "attachment": roster(scene),
    }
    commands = [
        each
        for each in scene.bot.tree.get_command("gm").walk_commands()
        if isinstance(each, discord.app_commands.Command)
    ]
    actions = [
        action for action, handler in scene.bot.routes.items() if ".gm." in handler.func.__module__
    ]
    assert (len(commands), len(actions)) == (16, 8)
    before = (await scene.gm.slash("gm log")).text
    for member in (scene.brynja, former, outsider):
        for command in commands:
            options = {p.name: samples[p.type.name] for p in command.parameters if p.required}
            assert (await member.slash(command.qualified_name, **options)).refuses(
                "That is for GMs"
            )
        for action in actions:
            assert (await member.press_stale(board, f"ale:{action}:1")).refuses("That is for GMs")
    assert (await scene.gm.slash("gm log")).text == before
    assert scene.bot.tree.get_command("gm").default_permissions is None
