"""A server's own settings: who its GMs are, its dealer, and its house rules."""

import json
from dataclasses import dataclass
from typing import Any

from bot.engine.economy import log
from bot.engine.transaction import Actor, Work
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


def settings(work: Work) -> Server:
    return work.server


def house_rules(work: Work) -> tuple[HouseRules, HouseRules]:
    """Those in force, and the host's defaults."""
    return work.rules, work.defaults


def set_up(work: Work, actor: Actor, changes: dict[str, Any], reason: str | None) -> Entry:
    """`changes` maps fields of `Server` to their new values."""
    if "dealer_name" in changes:
        changes["dealer_name"] = limited(changes["dealer_name"], "A name", LONGEST_NAME) or None
    for name, value in changes.items():
        setattr(work.server, name, value)
    SERVERS.put(work.connection, work.server)
    done = [
        f"{'cleared' if value is None else 'set'} {_SETUP_WORDS[name]}"
        for name, value in changes.items()
    ]
    return log.record(work, actor, "setup", f"Set-up: {listed(done)}", reason)


def set_rule(
    work: Work, actor: Actor, name: str, value: str | None, reason: str | None = None
) -> RuleChange:
    """With no value, go back to the host's default."""
    name = name.strip().lower().removeprefix("rules.")
    setting = setting_named(name)
    overrides = json.loads(work.server.rules)
    if value is not None:
        overrides[name] = spelled(setting.read(name, value))
    elif overrides.pop(name, None) is None:
        raise Refusal(f"`{name}` is at its default already: {spelled(work.rules.value(name))}.")
    after = work.defaults.changed(overrides)
    after.check()
    work.server.rules = json.dumps(overrides, sort_keys=True)
    SERVERS.put(work.connection, work.server)
    old, new = (spelled(rules.value(name)) for rules in (work.rules, after))
    entry = log.record(work, actor, "rule", f"Changed `{name}` from {old} to {new}", reason)
    return RuleChange(entry, name, work.rules, after)
