"""The sentence for each kind of fact: refusals, log entries and remarks.

The sentences are in the TOML files beside this one. `{name}` is escaped, so that users' text stays
text, and `{name:style}` is written in one of the styles in `_Writer.format_field`. A section named
after a game rewords a kind for the facts whose `game` that is.
"""

import tomllib
from pathlib import Path
from string import Formatter
from typing import Any

from bot.facts import Fact
from bot.games import BUILT_IN
from bot.money import Currency, figure
from bot.text import article, clip, counted, dated, duration, listed_in_part, moment, plain, quoted

MOST_LISTED = 25
LONGEST_LISTED_NAME = 32

SENTENCES: dict[str, Any] = {
    kind: sentence
    for file in sorted(Path(__file__).parent.glob("*.toml"))
    for kind, sentence in tomllib.loads(file.read_text("utf-8")).items()
}


def say(fact: Fact, currency: Currency) -> str:
    game = fact.values.get("game")
    own = SENTENCES.get(game, {}) if game in BUILT_IN else {}
    sentence = own.get(fact.kind) or SENTENCES[fact.kind]
    return _Writer(currency).format(sentence, currency=currency.plural, **fact.values)


def command_for(game: str) -> str:
    return f"/{game}" if game in BUILT_IN else f"/play game:{game}"


class _Writer(Formatter):
    def __init__(self, currency: Currency) -> None:
        self._currency = currency

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec.split(maxsplit=1):
            case [] if isinstance(value, Fact):
                return say(value, self._currency)
            case []:
                return plain(str(value))
            case ["amount"]:  # in hundredths
                return self._currency.amount(value)
            case ["change"]:
                return self._currency.change(value)
            case ["figure"]:
                return figure(value)
            case ["stake"]:  # in whole mina
                return self._currency.stake(value)
            case ["stakes"]:
                return self._currency.stakes(*value)
            case [","]:
                return f"{value:,}"
            case ["count", noun]:
                return counted(value, noun)
            case ["short"]:
                return plain(clip(value, LONGEST_LISTED_NAME))
            case ["bold"]:
                return f"**{self.format_field(value, '')}**"
            case ["one"]:
                return f"{article(value)}{plain(value)}"
            case ["quoted"]:
                return quoted(value)
            case ["command"]:
                return f"`{command_for(value)}`"
            case ["match"]:
                return f"#{value}"
            case ["channel"]:
                return f"<#{value}>"
            case ["role"]:
                return f"<@&{value}>"
            case ["moment"]:
                return moment(value)
            case ["dated"]:
                return dated(value)
            case ["duration"]:  # in seconds
                return duration(value)
            case ["markup"]:  # only for what the bot itself wrote
                return str(value)
            case ["sentences"]:
                return " ".join(say(each, self._currency) for each in value)
            case ["bullets"]:
                return "\n".join(f"- {say(each, self._currency)}" for each in value)
            case ["and" | "or" as joint, *style]:
                items = [self.format_field(item, "".join(style)) for item in value]
                return listed_in_part(items, MOST_LISTED, joint)
        raise ValueError(f"there is no style {format_spec!r}")
