"""Presses on a board, which may show what a restore has since undone."""

from collections.abc import Callable
from functools import wraps

from bot.cogs.base import BaseCog, Handler, actor_of, route
from bot.engine.admin import restores
from bot.engine.core import subjects
from bot.errors import Busy, Refusal
from bot.store.records.subjects import MATCH, TABLE, TOURNAMENT, Subject
from bot.ui import button_ids as ids
from bot.ui.cards import board_notes
from bot.ui.client import Interaction, reply_to

_Pressed = ids.OnMatch | ids.OnTable | ids.PlayAtTable | ids.OnTournament


def board_route(*kinds: type[_Pressed]) -> Callable[[Handler], Handler]:
    """Like `route`. A refused press also mends a board that the database does not know."""

    def mending(handler: Handler) -> Handler:
        @wraps(handler)
        async def run(cog: BaseCog, interaction: Interaction, pressed: _Pressed) -> None:
            try:
                await handler(cog, interaction, pressed)
            except Refusal as refusal:
                if not isinstance(refusal, Busy):
                    await _mend(cog, interaction, pressed)
                raise

        return route(*kinds)(run)

    return mending


async def _mend(cog: BaseCog, interaction: Interaction, pressed: _Pressed) -> None:
    server_id, message = actor_of(interaction).server_id, interaction.message
    if isinstance(pressed, ids.OnMatch):
        subject = Subject(server_id, MATCH, pressed.match)
    elif isinstance(pressed, ids.OnTournament):
        subject = Subject(server_id, TOURNAMENT, pressed.tournament)
    else:
        subject = Subject(server_id, TABLE, pressed.table)
    assert message is not None
    found = await cog.read(interaction, restores.look_at_press, subject, message.id)
    if (board := found.to_redraw) and not message.flags.ephemeral:
        redraw = cog.engine.write(server_id, subjects.redraw, board)
        await cog.redraw(interaction, board.kind, board.number, redraw)
    elif found.is_undone:
        await reply_to(interaction).show_outcome(board_notes.undone())
    if found.is_undone:
        raise Refusal("press_undone")
