"""Other bots' balances: Red's bank file, dumps from UnbelievaBoat's API, and home-made bots'."""

import json
import re
from decimal import Decimal, InvalidOperation
from typing import Any

from bot.errors import Refusal
from bot.facts import Fact
from bot.rosters import home_made
from bot.rosters.roster import MOST_ROWS, Roster, too_many_rows
from bot.rosters.spreadsheet.cells import is_rounded_id, rounded_ids, user_id_of
from bot.rosters.spreadsheet.layout import Sheet
from bot.text import LONGEST_NAME

_PAGES = range(10**6)
_FIELDS_OF_RED_2 = {"name", "balance", "created_at"}


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[{\]])', text))


def read(text: str, server_id: int) -> Roster | Sheet:
    """Read a known bot's file, or lay out an unknown one's as a sheet, for a GM to check."""
    data = _parse(text)
    if (roster := _recognise(data, server_id)) is None:
        return home_made.sheet(data, server_id)
    roster.check_not_empty()
    return roster


def _parse(text: str) -> Any:
    try:
        return json.loads(text, parse_float=str)
    except json.JSONDecodeError as error:
        raise Refusal("json_breaks_off", line=error.lineno, problem=error.msg) from None
    except (RecursionError, ValueError):
        raise Refusal("json_unknown") from None


def _recognise(data: Any, server_id: int) -> Roster | None:
    if isinstance(data, list):
        return _unbelievaboat(data, {})
    if "tuppers" in data:
        raise Refusal("proxy_export", bot="Tupperbox")
    if data.keys() >= {"members", "switches"}:
        raise Refusal("proxy_export", bot="PluralKit")
    for key in ("balances", "users"):
        if isinstance(data.get(key), list):
            return _unbelievaboat(data[key], data)
    for bank in (data, *data.values()):
        if isinstance(bank, dict) and bank.keys() & {"MEMBER", "USER"}:
            return _red(bank, server_id)
    # Red 2 kept nothing but each server's accounts.
    accounts = (each for server in data.values() for each in _mapping(server).values())
    fields = {name for each in accounts for name in _mapping(each)}
    if any(map(user_id_of, data)) and "balance" in fields and fields <= _FIELDS_OF_RED_2:
        return _red({"MEMBER": data}, server_id, omits_defaults=False)
    return None


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _add(roster: Roster, place: str, member: object, balance: object, name: object) -> None:
    # JSON keeps whole numbers exact, unlike a spreadsheet, so an id may be one.
    text = str(member).strip()
    if is_rounded_id(text):
        raise rounded_ids(place, text)
    if (user_id := user_id_of(text)) is None:
        roster.skip(place, Fact("row_has_no_id"))
    elif balance is None:
        roster.skip(place, Fact("row_has_no_balance"))
    elif (amount := _number(balance)) is None:
        roster.skip(place, Fact("row_has_a_bad_balance", cell=str(balance)[:LONGEST_NAME]))
    else:
        shown = name[:LONGEST_NAME] if isinstance(name, str) else ""
        roster.add(place, user_id, None, amount, shown)


def _number(value: object) -> Decimal | None:
    try:
        return Decimal(str(value))
    except InvalidOperation:
        return None


def _red(bank: dict[str, Any], server_id: int, *, omits_defaults: bool = True) -> Roster:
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
    if omits_defaults:
        roster.notes.append(Fact("red_omits_defaults"))
    for number, (member, stored) in enumerate(accounts.items(), 1):
        account = _mapping(stored)
        _add(roster, f"account {number}", member, account.get("balance"), account.get("name"))
    return roster


def _unbelievaboat(listed: list[Any], page: dict[str, Any]) -> Roster | None:
    if len(listed) > MOST_ROWS:
        raise too_many_rows()
    users = [_mapping(user) for user in listed]
    if not any("user_id" in user and "total" in user for user in users):
        return None
    roster = Roster(Fact("an_unbelievaboat_dump"), notes=[Fact("cash_and_bank_together")])
    number, pages = page.get("page", 1), page.get("total_pages", page.get("totalPages"))
    are_numbers = isinstance(pages, int) and isinstance(number, int)
    if are_numbers and pages in _PAGES[2:] and number in _PAGES:
        roster.guesses.append(Fact("one_page_of_several", page=number, pages=pages))
    # Its website lists the names apart from the balances.
    people = map(_mapping, page["users"] if isinstance(page.get("users"), list) else [])
    names = {str(each.get("id")): each.get("username") for each in people}
    for number, user in enumerate(users, 1):
        member = user.get("user_id")
        _add(roster, f"row {number}", member, user.get("total"), names.get(str(member)))
    return roster
