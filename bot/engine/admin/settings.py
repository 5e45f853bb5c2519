"""A server's own settings: who its GMs are, its dealer, and its house rules."""

import json
from dataclasses import dataclass
from typing import Any

from bot.engine.economy import log
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.house_rules import HouseRules, setting_named
from bot.settings import spelled
from bot.store.records import Entry, Server
from bot.store.rows import SERVERS
from bot.text import LONGEST_NAME, limited, listed

_SETUP_WORDS = {
    "gm_role_id": "the GM role",
    "log_channel_id": "the log channel",
    "dealer_name": "the dealer's name",
    "dealer_portrait": "the dealer's portrait",
}


@dataclass(frozen=True)
class RuleChange:
    entry: Entry
    setting: str
    before: HouseRules
    after: HouseRules


def settings(transaction: Transaction) -> Server:
    return transaction.server


def house_rules(transaction: Transaction) -> tuple[HouseRules, HouseRules]:
    """Those in force, and the host's defaults."""
    return transaction.rules, transaction.defaults


def set_up(
    transaction: Transaction, actor: Actor, changes: dict[str, Any], reason: str | None
) -> Entry:
    """`changes` maps fields of `Server` to their new values."""
    if "dealer_name" in changes:
        changes["dealer_name"] = limited(changes["dealer_name"], "A name", LONGEST_NAME) or None
    for name, value in changes.items():
        setattr(transaction.server, name, value)
    SERVERS.update(transaction, transaction.server)
    done = [
        f"{'cleared' if value is None else 'set'} {_SETUP_WORDS[name]}"
        for name, value in changes.items()
    ]
    return log.record(transaction, actor, "setup", f"Set-up: {listed(done)}", reason)


def set_rule(
    transaction: Transaction, actor: Actor, name: str, value: str | None, reason: str | None = None
) -> RuleChange:
    """With no value, go back to the host's default."""
    name = name.strip().lower().removeprefix("rules.")
    setting = setting_named(name)
    overrides = json.loads(transaction.server.rules)
    if value is not None:
        overrides[name] = spelled(setting.read(name, value))
    elif overrides.pop(name, None) is None:
        raise Refusal(
            f"`{name}` is at its default already: {spelled(transaction.rules.value(name))}."
        )
    after = transaction.defaults.changed(overrides)
    after.check()
    transaction.server.rules = json.dumps(overrides, sort_keys=True)
    SERVERS.update(transaction, transaction.server)
    old, new = (spelled(rules.value(name)) for rules in (transaction.rules, after))
    entry = log.record(transaction, actor, "rule", f"Changed `{name}` from {old} to {new}", reason)
    return RuleChange(entry, name, transaction.rules, after)
