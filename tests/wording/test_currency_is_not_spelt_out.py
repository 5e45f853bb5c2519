"""Only `Currency` names the money, so that a server can call it something else."""

import ast
import tomllib
from pathlib import Path

import bot
from tests.support.released_names import says_mina

PACKAGE = Path(bot.__file__).parent
# These are never shown as a server's money.
ALLOWED = {
    ("ui/forms.py", r"(minas?)?\.?\s*$"),  # read after a stake, on any server
}


def strings_in(file):
    """Less docstrings. Those that describe commands are checked in the command tree."""
    nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant))
    return [str(node.value) for node in constants if node not in docstrings]


def sentences_in(table):
    if isinstance(table, str):
        return [table]
    parts = table.values() if isinstance(table, dict) else table
    return [sentence for part in parts for sentence in sentences_in(part)]


def test_no_sentence_or_dealers_line_says_mina():
    tables = [tomllib.loads(file.read_text("utf-8")) for file in PACKAGE.rglob("*.toml")]
    sentences = sentences_in(tables)
    assert len(sentences) > 300 and [each for each in sentences if says_mina(each)] == []


def test_no_string_in_a_card_board_command_or_game_says_mina():
    found = {
        (file.relative_to(PACKAGE).as_posix(), text)
        for folder in ("ui", "cogs", "games", "engine")
        for file in (PACKAGE / folder).rglob("*.py")
        for text in strings_in(file)
        if says_mina(text)
    }
    assert found == ALLOWED
