"""A referee's buttons."""

from bot.cogs.base import BaseCog, route
from bot.cogs.confirming import Dialogue, with_confirm
from bot.engine.matches.refereeing import RULING, Ruling
from bot.engine.matches.view import staked
from bot.games.game import DRAW
from bot.money import Currency
from bot.ui import button_ids as ids
from bot.ui.boards.frame import caption_of
from bot.ui.boards.layout import joined
from bot.ui.boards.renaming import told_apart
from bot.ui.card import GREY, Card
from bot.ui.client import Interaction, reply_to
from bot.ui.names import bold, short


def _preview(plan: Ruling, currency: Currency) -> Card:
    match = told_apart(plan.match)
    if plan.move == DRAW:
        question, effects = "Declare a draw?", ["Every stake and bet goes back."]
    else:
        (winner,), pot = match.at(int(plan.move)), staked(match.players)
        question = f"Declare {bold(short(winner.person))} the winner?"
        effects = [f"They take the pot of {currency.amount(pot)}."] if pot else []
        effects += ["The crowd's bets are settled too."] if match.crowd else []
    heading = [f"### {match.title}", caption_of(match)]
    final = "-# Only a GM's `/gm void` can reverse a ruling."
    return Card(joined([*heading, " ".join([question, *effects]), final]))


RULING_DIALOGUE = Dialogue(RULING, with_confirm(ids.Ruling, _preview))


class Rulings(BaseCog):
    @route(ids.AskToRule)
    async def ask_to_rule(self, interaction: Interaction, pressed: ids.AskToRule) -> None:
        await RULING_DIALOGUE.ask(self, interaction, pressed.match, pressed.move)

    @route(ids.Ruling)
    async def rule(self, interaction: Interaction, pressed: ids.Ruling) -> None:
        if match := await RULING_DIALOGUE.answer(self, interaction, pressed):
            await reply_to(interaction).show_outcome(Card(f"You have settled {match.title}.", GREY))
