"""A home-made economy bot's JSON, laid out as a sheet with a row for each account."""

import re
from collections import Counter
from typing import Any

from bot.errors import Refusal
from bot.rosters.grid import Cell
from bot.rosters.roster import MOST_ROWS, too_many_rows
from bot.rosters.spreadsheet import headings
from bot.rosters.spreadsheet.cells import user_id_of
from bot.rosters.spreadsheet.layout import Sheet

Account = dict[str, Any]

_DEEPEST = 3
_MOST_FIELDS = 30
_SERVER_FIELDS = ("guild", "guildid", "server", "serverid")
# Such a bot's `name` is the member's, and no character's.
_RENAMED = {"name": "username"}


def sheet(data: object, server_id: int) -> Sheet:
    found = _accounts(data, server_id, _DEEPEST)
    if not found:
        raise Refusal("json_unknown")
    if not (accounts := [each for each in found if _is_here(each, server_id)]):
        raise Refusal("accounts_are_elsewhere", server_id=server_id)
    if len(accounts) > MOST_ROWS:
        raise too_many_rows()
    counts = Counter(name for each in accounts for name in each if _cell(each[name]) != "")
    names = [name for name, _ in counts.most_common(_MOST_FIELDS)]
    if len(names) < 2:
        raise Refusal("json_unknown")
    header: list[Cell] = [_RENAMED.get(name, name) for name in names]
    rows = ([_cell(each.get(name)) for name in names] for each in accounts)
    return Sheet("", enumerate([header, *rows]))


def _accounts(data: object, server_id: int, depth: int, word: str = "balance") -> list[Account]:
    """Find accounts in a list or by members' ids, perhaps under a word or the server's id.

    That word heads a bare number, so that `xp` is not taken for money.
    """
    if isinstance(data, list):
        listed = [each for each in data if isinstance(each, dict)]
        return listed if any(map(_has_an_id, listed)) else []
    if not isinstance(data, dict) or not depth:
        return []
    if isinstance(own := data.get(str(server_id)), dict | list):
        return _accounts(own, server_id, depth - 1, word)
    if by_id := {key: value for key, value in data.items() if user_id_of(key)}:
        if all(isinstance(it, dict) and any(map(user_id_of, it)) for it in by_id.values()):
            raise Refusal("accounts_are_elsewhere", server_id=server_id)
        return [
            {"user_id": key} | (value if isinstance(value, dict) else {word: value})
            for key, value in by_id.items()
        ]
    # Of two lists, either could be the money: the other might be experience, or the bank.
    inside = (_accounts(value, server_id, depth - 1, key) for key, value in data.items())
    lists = [each for each in inside if each]
    return lists[0] if len(lists) == 1 else []


def _has_an_id(account: Account) -> bool:
    return any(user_id_of(_cell(value)) for value in account.values())


def _is_here(account: Account, server_id: int) -> bool:
    servers = (value for name, value in account.items() if headings.bare(name) in _SERVER_FIELDS)
    return all(str(each) == str(server_id) for each in servers)


def _cell(value: object) -> Cell:
    # Numbers with a point are parsed as text, and in JSON that point never marks thousands.
    if isinstance(value, str) and re.fullmatch(r"-?\d{1,3}\.\d{3}", value):
        return float(value)
    return str(value) if isinstance(value, str | int) else ""
