import discord

from tests.support.components import sample_ids
from tests.support.tavern import Member


def roster(tavern):
    rows = f"{tavern.brynja.id};Brynja;1.250,00\n;Old Tom;7,5\n"
    rows += f"<@{tavern.thrain.id}>;Dáin;40 mina\nTOTAL;;1.297,50"
    return "purses.csv", f"Winter\nDiscord ID;Character;Mina\n{rows}".encode("cp1252")


async def test_every_gm_command_and_button_refuses_a_guest_a_former_gm_and_an_outsider(tavern):
    role = tavern.server.create_role("GM")
    await tavern.gm.slash("gm setup", role=role)
    former = tavern.add("Former", roles=[role])
    assert "House rules" in (await former.slash("gm rules")).text
    tavern.env.backend.remove_member_role(tavern.server.id, former.id, role.id)
    _, _, foreign = tavern.add_server()
    outsider = Member(tavern, tavern.server.add_member(foreign.actor.user))
    board = await tavern.brynja.slash("craps", stake=5)
    samples = {
        "string": "craps",
        "integer": 1,
        "number": 1.0,
        "user": tavern.tom,
        "role": tavern.server.default_role,
        "attachment": roster(tavern),
    }
    commands = [
        each
        for each in tavern.bot.tree.get_command("gm").walk_commands()
        if isinstance(each, discord.app_commands.Command)
    ]
    actions = [
        kind for kind, handler in tavern.bot.routes.items() if ".gm." in handler.func.__module__
    ]
    assert (len(commands), len(actions)) == (26, 27)
    before = (await tavern.gm.slash("gm log")).text
    for member in (tavern.brynja, former, outsider):
        for command in commands:
            options = {p.name: samples[p.type.name] for p in command.parameters if p.required}
            assert (await member.slash(command.qualified_name, **options)).refuses("not_a_gm")
        for action in map(str, sample_ids(actions)):
            assert (await member.press_stale(board, action)).refuses("not_a_gm")
    assert (await tavern.gm.slash("gm log")).text == before
    assert tavern.bot.tree.get_command("gm").default_permissions is None
