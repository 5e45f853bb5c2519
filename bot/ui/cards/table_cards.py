"""The card that a table is played from."""

from bot.engine.matches.offers import Offer
from bot.store.records import Person
from bot.ui import button_ids as ids
from bot.ui.boards.games import BOARDS
from bot.ui.boards.stakes import in_full
from bot.ui.card import GREY, SUCCESS, Card, button
from bot.ui.cards.guide_cards import heading
from bot.ui.names import bold, short


def table_card(offer: Offer) -> Card:
    table = offer.table
    assert table is not None
    # Nothing edits the card at closing time, so it gives a time that stays true afterwards.
    hours = f"open until <t:{round(table.closes_at)}:f>" if table.closes_at else "the table is open"
    lines = [f"### {heading(offer.game)}: {hours}", in_full(offer.stakes, offer.currency)]
    if offer.dealer:
        lines.append(f"{bold(short(offer.dealer))} deals.")
    dealer = offer.dealer or Person("")
    card = Card(colour=BOARDS[offer.game].colour).text(
        "\n".join(lines), dealer.portrait, dealer.name
    )
    play = button("Play", ids.PlayAtTable(offer.game, table.number), style=SUCCESS)
    return card.buttons([play, button("Rules", ids.Rules(offer.game))])


def closed_table_card(game: str) -> Card:
    return Card(f"{heading(game)}: this table has closed.", GREY)
