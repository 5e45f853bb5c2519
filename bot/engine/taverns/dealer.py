"""Keyholders give a tavern's dealer a name, a portrait and lines."""

from dataclasses import replace
from typing import Any

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log
from bot.engine.matches.view import dealer_of
from bot.engine.tables import running
from bot.engine.taverns import finding
from bot.facts import Fact
from bot.store.records.people import Person
from bot.store.records.taverns import TAVERNS, Tavern
from bot.text import LONGEST_NAME, limited


def change(
    transaction: Transaction, actor: Actor, number: int, parts: dict[str, Any]
) -> tuple[Tavern, Person]:
    """`parts` maps fields of `Tavern` to new values, where `None` clears one."""
    before = finding.kept(transaction, actor, number)
    tavern = replace(before, **parts)
    tavern.dealer_name = limited(tavern.dealer_name, "A name", LONGEST_NAME) or None
    words = {
        "dealer_name": Fact("its_name"),
        "dealer_portrait": Fact("its_portrait"),
        "dealer_lines": Fact("its_lines"),
    }
    if done := [word for part, word in words.items() if vars(tavern)[part] != vars(before)[part]]:
        TAVERNS.update(transaction, tavern)
        running.review(transaction)
        detail = Fact("taverns_dealer_changed", name=tavern.name, parts=done)
        log.post(transaction, log.record(transaction, actor, "tavern", detail, None))
    return tavern, dealer_of(transaction, tavern)
