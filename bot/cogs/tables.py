"""The buttons on a table's card."""

from bot.cogs.base import actor_of, route
from bot.cogs.games.base import GameCog
from bot.engine.matches import create, offers
from bot.errors import Refusal
from bot.games import GAMES
from bot.ui import button_ids as ids
from bot.ui import forms
from bot.ui.boards import stakes
from bot.ui.cards import table_cards
from bot.ui.client import Interaction, reply_to


class TableButtons(GameCog):
    @route(ids.PlayAtTable)
    async def sit_at_table(self, interaction: Interaction, pressed: ids.PlayAtTable) -> None:
        channel_id, game = actor_of(interaction).channel_id, pressed.game
        try:
            offer = await self.read(
                interaction, offers.offer_on_card, channel_id, game, pressed.table
            )
        except Refusal:
            await reply_to(interaction).conclude(table_cards.closed_table_card(game))
            raise
        hint = stakes.hint(offer.stakes, offer.currency)
        usual = offer.stakes.limits[0] if offer.stakes.limits else None
        least = create.MatchRequest(game, usual or 0, table_number=pressed.table)
        await self.rehearse(interaction, create.open_match, least)
        form_id = ids.TableForm(game, pressed.table)
        await reply_to(interaction).form(forms.stake_form(form_id, GAMES[game].title, hint, usual))

    @route(ids.TableForm)
    async def play_at_table(self, interaction: Interaction, pressed: ids.TableForm) -> None:
        stake, luck = forms.answers(interaction)
        await self.open(
            interaction,
            create.MatchRequest(pressed.game, stake, luck=luck, table_number=pressed.table),
        )
