"""A server's own settings: who its GMs are, its dealer, and its house rules."""

import json
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from bot.engine.core import outbox
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log
from bot.engine.tables import planning, running
from bot.engine.taverns import finding
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.settings.field_types import spelled
from bot.settings.house_rules import HouseRules, is_for_taverns, setting_named, with_overrides
from bot.store.queries.taverns import open_taverns
from bot.store.records.money import Entry
from bot.store.records.servers import SERVERS, Server
from bot.store.records.taverns import TAVERNS
from bot.text import LONGEST_NAME, limited


@dataclass(frozen=True)
class RuleChange:
    entry: Entry
    setting: str
    before: HouseRules
    after: HouseRules
    tavern: str | None = None


def settings(transaction: Transaction) -> Server:
    return transaction.server


def currency(transaction: Transaction) -> Currency:
    return transaction.currency


def house_rules(transaction: Transaction) -> tuple[HouseRules, HouseRules]:
    """The server's rules, and the host's defaults."""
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


def _bare(name: str) -> str:
    return name.strip().lower().removeprefix("rules.")


def _as_stored(transaction: Transaction, name: str, value: str) -> str:
    setting = setting_named(name)
    value = transaction.currency.number_in(value) if setting.is_amount else value
    return spelled(setting.read(name, value))


def _check_in_taverns(transaction: Transaction, rules: HouseRules) -> None:
    for tavern in open_taverns(transaction):
        try:
            with_overrides(rules, tavern.rules).check()
        except Refusal as refusal:
            raise Refusal("rule_clashes_in_tavern", name=tavern.name, why=refusal.fact) from None


def set_taverns_rule(
    transaction: Transaction,
    actor: Actor,
    tavern_name: str,
    name: str,
    value: str | None,
    reason: str | None = None,
) -> RuleChange:
    """Give a tavern a house rule of its own or, with no value, have it follow the server's."""
    tavern, setting = (
        finding.meant(transaction, actor, tavern_name),
        setting_named(name := _bare(name)),
    )
    if not is_for_taverns(name):
        raise Refusal("rule_is_the_servers", setting=name)
    before, overrides = transaction.rules_in(tavern), json.loads(tavern.rules)
    if value is not None:
        overrides[name] = _as_stored(transaction, name, value)
    elif overrides.pop(name, None) is None:
        raise Refusal("rule_as_the_server", name=tavern.name, setting=name)
    tavern.rules = json.dumps(overrides, sort_keys=True)
    (after := transaction.rules_in(tavern)).check()
    TAVERNS.update(transaction, tavern)
    old, new = (setting.in_words(rules.value(name)) for rules in (before, after))
    changed = Fact("rule_changed", setting=name, before=old, after=new)
    detail = Fact("in_tavern", change=changed, name=tavern.name)
    entry = log.record(transaction, actor, "rule", detail, reason)
    running.review(transaction)
    return RuleChange(log.post(transaction, entry), name, before, after, tavern.name)


def set_rule(
    transaction: Transaction, actor: Actor, name: str, value: str | None, reason: str | None = None
) -> RuleChange:
    """Set a house rule, or with no value reset it. A currency takes its plural with it."""
    setting = setting_named(name := _bare(name))
    overrides = json.loads(transaction.server.rules)
    if value is not None:
        overrides[name] = _as_stored(transaction, name, value)
        if name == "currency" and not _keeps_plural(transaction.currency, overrides[name]):
            overrides.pop("currency_plural", None)
    elif overrides.pop(name, None) is None:
        default = setting.in_words(transaction.rules.value(name))
        raise Refusal("rule_at_default", setting=name, value=default)
    elif name == "currency":
        overrides.pop("currency_plural", None)
    after = transaction.defaults.with_stored(overrides)
    after.check()
    _check_in_taverns(transaction, after)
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
    planning.follow_time_zone(transaction)
    return RuleChange(log.post(transaction, entry), name, before, after)
