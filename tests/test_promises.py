"""What the manual promises to its readers."""

import re
from pathlib import Path

import discord
from discord.ext import commands

from bot.app import create_bot
from bot.config import load_config
from bot.settings.house_rules import rule_settings

ROOT = Path(__file__).parent.parent
DOCS = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def slash_commands(tavern):
    return [
        each
        for each in tavern.bot.tree.walk_commands()
        if isinstance(each, discord.app_commands.Command)
    ]


async def test_the_command_reference_is_true_to_the_command_tree(tavern):
    def usage(command):
        options = [
            each.display_name if each.required else f"[{each.display_name}]"
            for each in command.parameters
        ]
        return " ".join([f"/{command.qualified_name}", *options])

    documented = re.findall(
        r"(?m)^- `(/[^`]+)`", (ROOT / "docs" / "commands.md").read_text("utf-8")
    )
    assert sorted(documented) == sorted(map(usage, slash_commands(tavern)))


async def test_commands_fit_discords_limits_and_stay_out_of_direct_messages(tavern):
    for command in slash_commands(tavern):
        for each in (command, *command.parameters):
            assert 1 < len(each.description) <= 100 and not each.description.endswith("…"), (
                each.name
            )
    for command in tavern.bot.tree.get_commands():
        payload = command.to_dict(tavern.bot.tree)
        words = re.findall(r"'(?:name|description|value)': ['\"](.*?)['\"][,}]", str(payload))
        assert len("".join(words)) <= 8000 and len(payload.get("options", ())) <= 25
        assert payload["contexts"] == [0]


def test_the_gms_guide_has_every_house_rule():
    guide = (ROOT / "docs" / "gms.md").read_text("utf-8")
    table = guide.partition("| Setting |")[2].partition("\n\n")[0]
    first_column = " ".join(re.findall(r"(?m)^\|([^|]*)\|", table))
    assert sorted(re.findall("`(.*?)`", first_column)) == sorted(rule_settings())


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_links_in_the_manual_lead_somewhere():
    for page in [*DOCS, ROOT / "CHANGELOG.md"]:
        for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {link}"


def test_the_public_python_names_make_a_bot_from_a_config_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text("members_intent = true")
    for path, lists_members in ((None, False), (Path("mine.toml"), True)):
        bot = create_bot(load_config(path), roll=None)
        assert isinstance(bot, commands.Bot) and bot.intents.members == lists_members
