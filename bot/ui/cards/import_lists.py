"""The lists and menus in an import's preview."""

from bot.engine.moving_in.changes import Change
from bot.engine.people.members import NAMELESS
from bot.text import clip
from bot.ui.card import fit, length
from bot.ui.names import bold, in_brief

LIST_ROOM = 1000
_SAMPLE_ROOM = 280
_LONGEST_OPTION = 100


def listing(lines: list[str], count: int, room: int) -> tuple[str, bool]:
    """Fit a list whole, or else cut it to a sample, which keeps the buttons within reach."""
    more = "…and {count} more, in the file."
    text, is_whole = fit(lines, room, more, count)
    return (text, True) if is_whole else fit(lines, min(room, _SAMPLE_ROOM), more, count)


def option(text: str) -> str:
    return text if length(text) <= _LONGEST_OPTION else clip(text, _LONGEST_OPTION // 2)


def owner(user_id: int | None, player: str) -> str:
    return f"<@{user_id}>" if user_id else in_brief(player) or "no player"


def whose(change: Change) -> str:
    """The character, with whom they will belong to, and any name that they give up."""
    holder = owner(change.holder_id, change.row.member_name)
    if change.holder_id and change.name == NAMELESS and not change.row.character:
        return holder
    if change.is_handed_over:
        holder = f"goes to {holder}"
    elif change.stays_with_another:
        holder = f"stays with {holder}"
    if change.old_name and change.old_name != change.name:
        holder += f", was {in_brief(change.old_name)}"
    return f"{bold(change.name)} ({holder})"
