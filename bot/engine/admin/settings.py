"""A server's own settings: who its GMs are, its dealer, and its house rules."""

import json
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from bot.engine.core import outbox
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log
from bot.engine.tables import running
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.settings.field_types import spelled
from bot.settings.house_rules import HouseRules, setting_named
from bot.store.records.money import Entry
from bot.store.records.servers import SERVERS, Server
from bot.text import LONGEST_NAME, limited


@dataclass(frozen=True)
class RuleChange:
    entry: Entry
    setting: str
    before: HouseRules
    after: HouseRules


def settings(transaction: Transaction) -> Server:
    return transaction.server


def currency(transaction: Transaction) -> Currency:
    return transaction.currency


def house_rules(transaction: Transaction) -> tuple[HouseRules, HouseRules]:
    """The rules in force, and the host's defaults."""
    return transaction.rules, transaction.defaults


def set_up(
    transaction: Transaction, actor: Actor, changes: dict[str, Any], reason: str | None
) -> Entry:
    """Change the server's setup and log it. `changes` maps fields of `Server` to new values."""
    if "dealer_name" in changes:
        changes["dealer_name"] = limited(changes["dealer_name"], "A name", LONGEST_NAME) or None
    old_log = transaction.server.log_channel_id
    for name, value in changes.items():
        setattr(transaction.server, name, value)
    SERVERS.update(transaction, transaction.server)
    running.review(transaction)
    done = [
        Fact("setup_cleared" if value is None else "setup_set", part=Fact(name))
        for name, value in changes.items()
    ]
    entry = log.record(transaction, actor, "setup", Fact("setup_changed", changes=done), reason)
    if old_log != transaction.server.log_channel_id:  # its readers learn that it stops there
        outbox.send(transaction, old_log, outbox.LOG_ENTRY, number=entry.number, more=[])
    return log.post(transaction, entry)


def _keeps_plural(old: Currency, singular: str) -> bool:
    """Whether the plural belongs to the new name, as when it was set first."""
    nearest = get_close_matches(old.plural, [old.singular, singular], n=1)
    return singular in (old.singular, *nearest)


def set_rule(
    transaction: Transaction, actor: Actor, name: str, value: str | None, reason: str | None = None
) -> RuleChange:
    """Set a house rule, or with no value reset it. A currency takes its plural with it."""
    name = name.strip().lower().removeprefix("rules.")
    setting = setting_named(name)
    overrides = json.loads(transaction.server.rules)
    if value is not None:
        value = transaction.currency.number_in(value) if setting.is_amount else value
        overrides[name] = spelled(setting.read(name, value))
        if name == "currency" and not _keeps_plural(transaction.currency, overrides[name]):
            overrides.pop("currency_plural", None)
    elif overrides.pop(name, None) is None:
        default = setting.in_words(transaction.rules.value(name))
        raise Refusal("rule_at_default", setting=name, value=default)
    elif name == "currency":
        overrides.pop("currency_plural", None)
    after = transaction.defaults.with_stored(overrides)
    after.check()
    transaction.server.rules = json.dumps(overrides, sort_keys=True)
    SERVERS.update(transaction, transaction.server)
    old, new = (setting.in_words(rules.value(name)) for rules in (transaction.rules, after))
    changed = (
        Fact("currency_changed", setting=name, after=new)
        if setting.names_the_money
        else Fact("rule_changed", setting=name, before=old, after=new)
    )
    entry = log.record(transaction, actor, "rule", changed, reason)
    before, transaction.rules = transaction.rules, after
    running.review(transaction)
    return RuleChange(log.post(transaction, entry), name, before, after)
