"""A match's board, as a player reads it."""

from bot.engine.matches import lobby
from bot.ui.boards import frame
from bot.ui.narration import Narrator
from tests.support.components import text_of

_NARRATOR = Narrator()


def words_on(match, *, pictures=False):
    """Its text, without the bold."""
    card = frame.render(match, _NARRATOR, pictures=pictures)
    return text_of(card.as_new()["view"].to_components()).replace("**", "")


async def seated(inn, game, users, stake=10, **options):
    """A match of these users, under way."""
    options = options or {"seats": len(users)}
    match = await inn.open(users[0], game, stake, **options)
    for user in users[1:]:
        match = await inn.act(user, lobby.join, match.number, None, stake)
    return match if match.view else await inn.act(users[0], lobby.start, match.number)
