"""Other bots' balances: Red's bank file, and dumps from UnbelievaBoat's API."""

import json
import re
from decimal import Decimal, InvalidOperation
from typing import Any

from bot.errors import Refusal
from bot.facts import Fact
from bot.rosters.roster import MOST_ROWS, Roster, too_many_rows
from bot.rosters.spreadsheet.cells import user_id_of


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[{\]])', text))


def read(text: str, server_id: int) -> Roster:
    try:
        data = json.loads(text, parse_float=Decimal)
    except json.JSONDecodeError as error:
        raise Refusal("json_breaks_off", line=error.lineno, problem=error.msg) from None
    except (RecursionError, ValueError):
        raise Refusal("json_unknown") from None
    if isinstance(data, list):
        return _unbelievaboat({"users": data})
    if isinstance(data.get("users"), list):
        return _unbelievaboat(data)
    for bank in (data, *data.values()):
        if isinstance(bank, dict) and bank.keys() & {"MEMBER", "USER"}:
            return _red(bank, server_id)
    raise Refusal("json_unknown")


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _add(roster: Roster, place: str, member: object, balance: object, name: object = "") -> None:
    # JSON keeps whole numbers exact, unlike a spreadsheet, so an id may be one.
    user_id = user_id_of(str(member), place)
    try:
        amount = Decimal(str(balance))
    except InvalidOperation:
        roster.skip(place, Fact("row_has_no_balance"))
        return
    if user_id is None:
        roster.skip(place, Fact("row_has_no_id"))
    else:
        roster.add(place, user_id, None, amount, name if isinstance(name, str) else "")


def _red(bank: dict[str, Any], server_id: int) -> Roster:
    servers = _mapping(bank.get("MEMBER"))
    if _mapping(bank.get("GLOBAL")).get("is_global"):
        roster, accounts = Roster(Fact("a_global_red_bank")), _mapping(bank.get("USER"))
    elif str(server_id) in servers:
        roster, accounts = Roster(Fact("a_red_bank")), _mapping(servers[str(server_id)])
        if len(servers) > 1:
            roster.notes.append(Fact("other_servers_ignored"))
    else:
        raise Refusal("red_bank_is_elsewhere", server_id=server_id)
    if len(accounts) > MOST_ROWS:
        raise too_many_rows()
    roster.notes.append(Fact("red_omits_defaults"))
    for number, (member, stored) in enumerate(accounts.items(), 1):
        account = _mapping(stored)
        _add(roster, f"account {number}", member, account.get("balance"), account.get("name"))
    return roster


def _unbelievaboat(data: dict[str, Any]) -> Roster:
    users = [_mapping(user) for user in data["users"]]
    if not any("user_id" in user for user in users):
        raise Refusal("json_unknown")
    if len(users) > MOST_ROWS:
        raise too_many_rows()
    roster = Roster(Fact("an_unbelievaboat_dump"), notes=[Fact("cash_and_bank_together")])
    page, pages = data.get("page", 1), data.get("total_pages")
    if isinstance(page, int) and isinstance(pages, int) and pages > 1:
        roster.notes.append(Fact("one_page_of_several", page=page, pages=pages))
    for number, user in enumerate(users, 1):
        _add(roster, f"row {number}", user.get("user_id"), user.get("total"))
    return roster
