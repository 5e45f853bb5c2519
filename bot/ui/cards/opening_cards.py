"""Tables that are to open later, and the call as one does."""

from bot.engine.tables.nights import Invitation
from bot.engine.tables.planning import Planned
from bot.games import title_of
from bot.store.records.openings import Opening
from bot.text import dated, duration, moment
from bot.text.times import day_and_time
from bot.ui import button_ids as ids
from bot.ui.card import Card, button
from bot.ui.names import bold, short


def _mention(role_id: int, server_id: int) -> str:
    return "@everyone" if role_id == server_id else f"<@&{role_id}>"


def _terms(planned: Planned) -> str:
    opening, dealer = planned
    clock = f"{day_and_time(opening.wall)}, `{opening.time_zone}`"
    parts = [f"Every {clock}" if opening.weekly else f"Once, on {clock}"]
    parts += [f"for {duration(opening.minutes * 60)}" if opening.minutes else "until it is closed"]
    if opening.high:
        parts.append("high stakes")
    if dealer:
        parts.append(f"{bold(short(dealer))} deals")
    if opening.pace == "posts":
        parts.append("by posts")
    if opening.role_id:
        parts.append(f"pings {_mention(opening.role_id, opening.server_id)}")
    return " · ".join(parts)


def _place(opening: Opening) -> str:
    within = " and its posts" if opening.in_forum else " and its threads"
    return f"<#{opening.channel_id}>{within * opening.covers_threads}"


def add_opening(card: Card, planned: Planned) -> Card:
    opening = planned.opening
    when = f"{dated(opening.opens_at)}, {moment(opening.opens_at)}"
    text = f"**{title_of(opening.game)}** in {_place(opening)} opens {when}.\n-# {_terms(planned)}"
    return card.choice(text, [button("Cancel", ids.CancelOpening(opening.number))])


def invitation(invited: Invitation, *, names: bool) -> str:
    """Without `names`, for AutoMod's sake, it leaves out the title, which a GM may have written."""
    table = invited.table
    which = f"The {invited.title} table" if names else "A table"
    until = f" until <t:{round(table.closes_at)}:f>" if table.closes_at else ""
    return f"{_mention(invited.role_id, table.server_id)} {which} is open{until}."
