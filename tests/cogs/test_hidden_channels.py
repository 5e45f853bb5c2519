"""Outside its own channel, a match is told only to its parties and to GMs, and only privately.

Every kind of text in a hidden channel is marked. Commands and buttons are then found by walking the
bot, so a later one is tried too, and one that takes something new fails until it has an aim.
"""

import dataclasses
import itertools
import json
import re
from types import SimpleNamespace
from typing import get_args

import discord
import pytest

from bot.games import BUILT_IN
from bot.ui import button_ids as ids
from tests.cogs.test_currency import commands_of
from tests.support.dice import totals
from tests.support.tavern import Message

pytestmark = pytest.mark.slow

MARK = "zqx"
MATCHES = range(1, 7)
# The marks, and how a board names a match. An outsider's own come later than these.
SECRET = re.compile(rf"{MARK}|(Wager|Craps|Darts) #[{MATCHES[0]}-{MATCHES[-1]}]\b", re.IGNORECASE)
# These would end the outsider's evening early, so they go last.
LAST = ("limit break", "limit loss")


@pytest.fixture
async def cellar(tavern):
    """A voided wager, a round of craps and the next, a game by post, a lobby and a challenge."""
    gm, brynja, thrain, wren = tavern.gm, tavern.brynja, tavern.thrain, tavern.wren
    role = tavern.server.create_role("Plotters")
    hidden = {
        tavern.server.default_role: discord.PermissionOverwrite(view_channel=False),
        role: discord.PermissionOverwrite(view_channel=True),
    }
    where = tavern.server.create_text_channel("cellar", overwrites=hidden)
    for member in (gm, brynja, thrain, wren, tavern.env.backend.bot_user):
        tavern.env.backend.add_member_role(tavern.server.id, member.id, role.id)
    for number, member in enumerate((gm, brynja, thrain, wren)):
        name, usual = f"{MARK} name {number}", member.actor.user.name
        await member.slash("balance")
        await member.slash("character create", name=name)
        await member.slash("character use", name=usual)
        await member.slash("character use", where, name=name, here=True)
        await gm.slash("gm grant", where, member=member, character=name, amount=100)
        await gm.slash("gm character hide", member=member, character=name)

    board = await brynja.slash("wager", where, title=f"{MARK} title", stake=5, referee=gm)
    await thrain.press(board, "Join")
    await wren.fill(board, f"Back {MARK} name 1", stake="2")
    await gm.press(board, "Begin")
    await gm.press(await gm.press(board, f"{MARK} name 1 wins"), "Confirm")
    await gm.press(await gm.slash("gm void", where, match=1, reason=f"{MARK} reason"), "Confirm")
    await gm.slash("table bank", where, game="craps")
    table = await gm.slash("table deal", where, game="craps")
    await brynja.slash("verify", where, luck=f"{MARK} luck")
    await brynja.press(table, "Bet 5")
    tavern.dice.load(*totals(7))
    await gm.press(table, "Roll")
    await thrain.press(table, "Bet 5")
    darts = await brynja.slash("darts", where, stake=5, seats=2, pace="posts")
    await thrain.press(darts, "Join")
    lobby = await brynja.slash("wager", where, title=f"{MARK} plot", stake=5, seats=3)
    await thrain.press(lobby, "Join")
    await brynja.slash("wager", where, title=f"{MARK} duel", stake=5, opponent=wren)
    assert SECRET.search((await wren.slash("match", where, match=MATCHES[-1])).text)
    return SimpleNamespace(where=where, bet=ids.parse(table.buttons["Bet 5"]))


def is_for_gms(handler):
    """`test_access` shows that an outsider is refused all of these."""
    return ".gm." in handler.__module__


def aims(tavern, option):
    """The values of a command's option that might draw a secret out."""
    if option.choices:
        return [choice.value for choice in option.choices]
    if option.name in ("game", "by"):
        return [*BUILT_IN, *["richest", "winnings"] * (option.name == "by")]
    if option.name == "match":
        return MATCHES
    return {
        "role": [tavern.server.default_role],
        "string": ["name"],
        "integer": [min(5, option.max_value or 5)],
        "number": [1.0],
        "boolean": [True, False],
        "user": [tavern.brynja],
        "attachment": [],
    }[option.type.name]


def ways_to_ask(tavern, command):
    """What it needs, alone and with every one and two of its other options."""
    needed = [each for each in command.parameters if each.required]
    others = [each for each in command.parameters if not each.required]
    telling = [each for each in others if each.type.name in ("user", "boolean")]
    pairs = [pair for pair in itertools.combinations(others, 2) if pair[0] in telling]
    for extra in ((), *zip(others), *pairs):
        options = [*needed, *extra]
        for values in itertools.product(*(aims(tavern, each) for each in options)):
            yield {each.name: value for each, value in zip(options, values, strict=True)}


def ways_to_press(kind, cellar):
    numbers = {"match": MATCHES, "character": range(1, 10), "cursor": [2**62]}
    numbers |= {name: [value] for name, value in vars(cellar.bet).items()}
    choices = [
        get_args(field.type) or (numbers.get(field.name, [1]) if field.type is int else ["craps"])
        for field in dataclasses.fields(kind)
    ]
    return itertools.starmap(kind, itertools.product(*choices))


class Eavesdropper:
    """Reads whatever the bot sends from now on, with its files, but for the cellar's own."""

    def __init__(self, tavern, cellar):
        self._tavern, self._cellar = tavern, cellar
        self._read = len(tavern.env.http_requests)

    async def check(self, asked, answer=None):
        requests = self._tavern.env.http_requests
        sent = [each for each in requests[self._read :] if str(self._cellar.id) not in each.path]
        self._read = len(requests)
        texts = [json.dumps(each.json, ensure_ascii=False) for each in sent]
        if isinstance(answer, Message):
            # A picture's compressed bytes can spell the mark by chance. Its alt text is read.
            files = [name for name in answer.files if not name.endswith(".png")]
            texts += [str(await answer.download(name)) for name in files]
        assert [text for text in texts if SECRET.search(text)] == [], asked


async def test_nothing_gives_an_outsider_a_hidden_channels_match(tavern, cellar):
    tom, heard = tavern.tom, Eavesdropper(tavern, cellar.where)
    own = await tom.slash("balance")
    kinds = [kind for kind in ids.KINDS if not is_for_gms(tavern.bot.routes[kind].func)]
    for pressed in (each for kind in kinds for each in ways_to_press(kind, cellar)):
        if "form" in pressed.template:
            await heard.check(pressed, await tom.submit_stale(own, str(pressed), stake="5"))
        else:
            await heard.check(pressed, await tom.press_stale(own, str(pressed)))

    commands = [each for each in commands_of(tavern) if not is_for_gms(each.callback)]
    for command in sorted(commands, key=lambda each: each.qualified_name in LAST):
        name = command.qualified_name
        if isinstance(command, discord.app_commands.ContextMenu):
            await tom.actor.context_menu(tavern.channel, name, tavern.brynja.actor)
            await heard.check(name)
            continue
        for options in ways_to_ask(tavern, command):
            await heard.check((name, options), await tom.slash(name, **options))
    assert await tavern.brynja.balance() != "Brynja has 100 mina", "no /pay went through"


async def test_no_suggestion_does_even_in_a_gms_command(tavern, cellar):
    heard = Eavesdropper(tavern, cellar.where)
    for command in commands_of(tavern):
        options = getattr(command, "parameters", ())
        members = {each.name: tavern.brynja for each in options if each.type.name == "user"}
        for option in filter(lambda each: each.autocomplete, options):
            for filled in ({}, members):
                await tavern.tom.suggest(command.qualified_name, option.display_name, "", **filled)
                await heard.check((command.qualified_name, option.name))


async def test_parties_and_gms_are_told_elsewhere_but_only_privately(tavern, cellar):
    deputy = tavern.add("Deputy", roles=[role := tavern.server.create_role("GM")])
    await tavern.gm.slash("gm setup", role=role)
    for member in (tavern.brynja, tavern.wren, deputy):  # a player, a backer and a GM
        story = await member.slash("match", match=1, public=True)
        assert story.confides(f"{MARK} title") and "only in its own channel" in story.text
        assert (await member.slash("verify", match=1)).confides("Seed")
    assert (await tavern.brynja.slash("resume")).confides("Darts #4")
    assert (await tavern.brynja.slash("balance")).confides("Darts #4")
    assert (await tavern.wren.slash("match", match=2)).refuses("match_is_elsewhere")
    assert not (await tavern.wren.slash("match", cellar.where, match=2, public=True)).is_private
    assert [each.text for each in tavern.messages() if not each.is_private] == []
