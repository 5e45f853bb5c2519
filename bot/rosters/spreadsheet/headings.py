"""What a column's heading says that it holds."""

import re
from functools import lru_cache
from typing import Literal

from bot.money import Currency
from bot.text import folded

# What a column of amounts holds in a log.
Flow = Literal["before", "change", "running", "gain", "loss"]
# A lower rank is surer. From this one on, a heading is only offered, and never taken unasked.
UNSURE = 10
_LONGEST_HEADING = 100

_WHOLE_HEADINGS = {
    "id": {0: "userid discordid memberid playerid discorduserid ownerid snowflake uid", 2: "id"},
    "player": {
        0: "username discordusername discordname discordtag discordhandle handle",
        1: "discord discorduser mention",
        2: "user member player owner playername players playedby",
    },
    "character": {
        0: "character charactername char charname pc pcname oc ocname characters",
        2: "name names",
    },
    "balance": {
        1: "mina minas balance balancemina minabalance currentbalance balances",
        4: "purse amount money coins gold funds wallet total credits",
        5: "gp goldpieces silver crowns ducats florins dollars euros",
        6: "cash bank pocket bal",
        UNSURE: "pp ep sp cp platinum copper",
    },
    "purse": {0: "purseid"},
}
_RANKS = {
    heading: (role, rank)
    for role, ranks in _WHOLE_HEADINGS.items()
    for rank, headings in ranks.items()
    for heading in headings.split()
}
_PEOPLE = {"discord", "user", "member", "player", "owner", "account"}
_NAMES = {"name", "names", "username", "tag", "handle", "full", "s"}
_CHARACTERS = {"character", "characters", "char", "pc", "oc"}
_OWN_MONEY = {"mina", "minas", "balance", "balances"}
_OTHER_MONEY = {
    *("purse", "money", "coins", "gold", "gp", "funds", "wallet", "credits", "cash", "wealth")
}
_AT_PRESENT = {"current", "total", "now", "amount", "held", "owned", "on", "in", "hand", "of"}
_SIGNS = re.compile(r"[(\[]?[$€£¥₹₽🪙💰][)\]]?")
_DATES = {"date", "datetime", "day", "when", "time", "timestamp", "session", "week"}
_NOT_OF_THE_ROW = {"joined", "join", "created", "added", "born", "birth", "birthday", "zone"}
_FLOWS: dict[Flow, str] = {
    "before": "starting start opening old previous before initial",
    "change": "change changes delta adjustment difference net",
    "running": "balance running total after closing new current remaining",
    "gain": "in income earned earnings gain gained gains won credit deposit deposits received sale",
    "loss": "out expense expenses spent loss lost losses debit withdrawal withdrawals purchase",
}
_NOT_PEOPLE = re.compile("guild|server|channel|message|role|thread", re.IGNORECASE)
_NOTES = re.compile("note|comment|remark", re.IGNORECASE)


def is_for_notes(heading: str) -> bool:
    return bool(_NOTES.match(heading))


def is_for_other_ids(heading: str) -> bool:
    return bool(_NOT_PEOPLE.search(heading))


def is_for_dates(heading: str) -> bool:
    return bool(_DATES.intersection(_words(heading))) and may_date_a_row(heading)


def may_date_a_row(heading: str) -> bool:
    return _NOT_OF_THE_ROW.isdisjoint(_words(heading))


def flow(heading: str, currency: Currency) -> Flow | None:
    """What a heading says of a log's amounts. `Gold` does not say, and `XP gained` is not money."""
    words = set(_words(heading)).difference(_OTHER_MONEY, {"mina"}, *_spellings(currency))
    found = [kind for kind, own in _FLOWS.items() if words.intersection(own.split())]
    if words.difference({"amount", "or"}, *map(str.split, _FLOWS.values())):
        return None
    is_both_ways = {"gain", "loss"} <= {*found} or re.search(r"\+ ?/? ?[-−–]|±|Δ", heading)
    if is_both_ways or (words == {"amount"} and not found):
        return "change"
    if "total" in words and found[-1] in ("gain", "loss"):  # "Total earned" is no row's own
        return None
    return next(iter(found), None)


def bare(heading: str) -> str:
    return "".join(_words(heading))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))


def claim(cell: object, currency: Currency) -> tuple[str, float] | None:
    """The role that a heading claims, and its rank."""
    if not isinstance(cell, str) or not cell:
        return None
    heading = cell[:_LONGEST_HEADING]
    if heading.strip() in (currency.singular, currency.plural):  # it may be a sign, with no words
        return "balance", 0
    if _SIGNS.fullmatch(heading.strip()):
        return "balance", 5
    return _claim(heading, _spellings(currency))


@lru_cache
def _spellings(currency: Currency) -> list[list[str]]:
    """The words of each name for the currency, with a plain plural in case none is set."""
    return [_words(name) for name in (currency.singular, currency.plural, f"{currency.singular}s")]


def _claim(heading: str, money: list[list[str]]) -> tuple[str, float] | None:
    words, unbracketed = _words(heading), _words(re.sub(r"[(\[].*", "", heading))
    for spelling, doubt in ((words, 0), (unbracketed, 0.5)):
        if spelling and spelling in money:
            return "balance", doubt
        if known := _RANKS.get("".join(spelling)):
            return known[0], known[1] + doubt
    return _by_its_words(set(words), _OWN_MONEY.union(*money))


def _by_its_words(words: set[str], money: set[str]) -> tuple[str, float] | None:
    if words & {"id", "ids"} and words & _PEOPLE:
        return "id", 1
    if words & _CHARACTERS and words <= _CHARACTERS | _NAMES | {"player"}:
        return "character", 1
    if words & _PEOPLE and words <= _PEOPLE | _NAMES:
        return "player", 1 if "discord" in words else 3
    if not words & (money | _OTHER_MONEY):
        return None
    if words <= money | _OTHER_MONEY | _AT_PRESENT:
        return "balance", 2 if words & money else 5
    return "balance", UNSURE  # such as "Mina owed"
