"""House rules, and what changing one does to the odds."""

from fractions import Fraction

from bot.engine.admin.settings import RuleChange
from bot.games import BUILT_IN
from bot.games.banked import Odds, odds_of
from bot.money import Currency
from bot.settings.field_types import Setting, spelled
from bot.settings.house_rules import HouseRules, rule_settings, setting_named
from bot.ui import button_ids as ids
from bot.ui.card import Card, button
from bot.ui.cards.guide_cards import percent
from bot.wording import say


def rules_card(rules: HouseRules, defaults: HouseRules, *, explained: bool = False) -> Card:
    """List the house rules. It works out odds, so call it off the event loop."""
    hint = "-# `/gm set` changes one for this server; `/gm reset` puts it back."
    card = Card(f"### House rules\n{hint}")
    sections: dict[str, list[str]] = {}
    for name, setting in rule_settings().items():
        value, default = rules.value(name), defaults.value(name)
        line = f"`{name}` **{setting.in_words(value)}**"
        if spelled(value) != spelled(default):
            was = f"default {setting.in_words(default)}"
            line += " (this server's own)" if setting.names_the_money else f" ({was})"
        if explained:
            line += f"\n-# {about(setting, rules.money)}"
        sections.setdefault(name.rpartition(".")[0], []).append(line)
    for section, lines in sections.items():
        game = BUILT_IN.get(section)
        edge = f" · house edge {_edge(section, rules)}" if game and _odds(game.name, rules) else ""
        heading = f"**{game.title if game else 'The tavern'}**{edge}"
        card.divider().text("\n".join([heading, *lines]))
    return card if explained else card.buttons([button("Explain each", ids.ExplainRules())])


def about(setting: Setting, currency: Currency) -> str:
    return setting.about.format(currency=currency.singular)


def _edge(game: str, rules: HouseRules) -> str:
    odds = _odds(game, rules)
    return percent(-odds.gain if odds else Fraction(0))


def _odds(game: str, rules: HouseRules) -> Odds | None:
    return odds_of(BUILT_IN[game], rules.of(game))


def rule_change_text(change: RuleChange) -> str:
    """Say what a change of rule does. It works out odds, so call it off the event loop."""
    currency = change.after.money
    if setting_named(change.setting).names_the_money:
        text = (
            f"{say(change.entry.fact, currency)}. Amounts now read **{currency.stake(1)}** and "
            f"**{currency.stake(5)}**: no purse changes."
        )
        if change.setting == "currency":
            text += "\n-# If the plural is wrong, `/gm set currency_plural` changes it."
        return text
    if setting_named(change.setting).is_time_zone:
        return (
            f"{say(change.entry.fact, currency)}. Opening hours are now by that clock, except "
            "that a timestamp keeps its moment. `/gm table list` shows them."
        )
    lines = [f"{say(change.entry.fact, currency)}. Open matches keep their terms."]
    game = BUILT_IN.get(change.setting.rpartition(".")[0])
    if game and (odds := _odds(game.name, change.after)):
        before, after = _edge(game.name, change.before), _edge(game.name, change.after)
        lines.append(f"House edge at {game.name}: {before} before, **{after}** now.")
        rules = change.after.of(game.name)
        if rules.high_max_stake < rules.max_stake:
            lines.append(
                f"⚠️ High-stakes tables stop at {currency.stake(rules.high_max_stake)}, below the "
                f"standard {rules.max_stake:,}. `/gm set {game.name}.high_max_stake` raises that."
            )
        if odds.gain > 0:
            lines.append(
                "⚠️ **Players now win in the long run**, and there is no limit on rounds, so they "
                + ("can empty its till." if change.tavern else "can make as much as they like.")
            )
    else:
        lines.append("No game's house edge changes.")
    return "\n".join(lines)
