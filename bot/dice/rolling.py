"""A request to `/roll`, from what was typed to all that its card shows."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.dice import advice, labels
from bot.dice.arithmetic import Result, work_out
from bot.dice.notation import LONGEST_REQUEST, Unreadable
from bot.errors import Refusal
from bot.facts import Fact
from bot.text import limited, tidy

MOST_NOTES = 6


@dataclass(frozen=True)
class Roll:
    results: list[Result]  # one for each repeat
    label: str
    notes: list[Fact]

    @property
    def reading(self) -> str:
        repeats = f"{len(self.results)}#" if len(self.results) > 1 else ""
        return repeats + self.results[0].reading


def roll_request(text: str, roll: Callable[[int], int], label: str | None = None) -> Roll:
    if len(text) > LONGEST_REQUEST:
        raise Refusal("roll_too_long", most=LONGEST_REQUEST)
    text = tidy(text)
    request = labels.split(text)
    if request.strays:
        raise advice.for_strays(request)
    label = limited(" · ".join(filter(None, [*request.labels, tidy(label or "")])), "A label")
    try:
        results = work_out(request.notation, roll)
    except Unreadable as error:
        raise advice.for_unreadable(request, error) from None
    notes = [*advice.hints(text, request), *results[0].notes]
    if all(isinstance(part, str) for part in results[0].working):
        notes.append(Fact("no_die_rolled"))
    distinct = [note for index, note in enumerate(notes) if note not in notes[:index]]
    return Roll(results, label, distinct[:MOST_NOTES])
