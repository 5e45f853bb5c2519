"""A tournament's private answers: its draw, and withdrawing or calling it off."""

from bot.engine.tournaments.entering import Candidates, Withdrawal
from bot.engine.tournaments.organising import CallingOff
from bot.engine.tournaments.view import Draw
from bot.money import Currency
from bot.store.records.subjects import BoardRow
from bot.ui import button_ids as ids
from bot.ui.boards.renaming import namer
from bot.ui.boards.tournament import told_apart
from bot.ui.card import GREY, Card, in_menus, link, menu
from bot.ui.cards.dice_cards import with_receipt
from bot.ui.names import bold, in_brief, in_label, named, short


def draw_card(draw: Draw) -> Card:
    shown = told_apart(draw.tournament)
    card = Card(f"### The draw for {shown.title}")
    if draw.receipt is None:
        return card.text(
            "Its dice are sealed until **Start**. The SHA-256 of their seed is:\n"
            f"`{draw.commitment}`"
        )
    how = (
        "Each die picks the next from those who are left, in the order of entering. The first "
        "picked have the byes. Of the rest, the first meets the last, and so on inwards."
    )
    with_receipt(card.text(how), draw.receipt)
    entered = [f"{at}. {in_brief(who)}" for at, who in enumerate(shown.entrants.values(), 1)]
    return card.divider().text("**Entered**").lines(entered)


def way_to(board: BoardRow) -> Card:
    return Card(f"That bout is here: {link(board.server_id, board.channel_id, board.message_id)}")


def pick_entrant(number: int, candidates: Candidates) -> Card:
    card, people = Card("Whom will you withdraw?"), list(candidates.entrants.items())
    rename = namer([], [*candidates.entrants.values()])
    for part, some in enumerate(map(dict, in_menus(people))):
        labels = [in_label(short(rename(each))) for each in some.values()]
        invitation = "More entrants" if part else "Pick an entrant"
        card.buttons(
            [menu(ids.PickEntrant(number, part), invitation, labels, values=[*map(str, some)])]
        )
    return card


def withdrawal_preview(plan: Withdrawal, currency: Currency) -> Card:
    whose = f" (<@{plan.user_id}>)" if plan.user_id and not plan.is_own else ""
    question = f"Withdraw {named(plan.name)}{whose} from {bold(plan.tournament)}?"
    if plan.refund is None:
        who = "You forfeit your" if plan.is_own else "They forfeit their"
        effect = f"{who} open or next bout and any fee, and keep the place reached."
    else:
        effect = f"Their {currency.amount(plan.refund)} goes back." * bool(plan.refund)
    return Card(f"{question} {effect}".strip())


def withdrawn(plan: Withdrawal) -> Card:
    return Card(f"{named(plan.name)} has withdrawn from {bold(plan.tournament)}.", GREY)


def call_off_preview(plan: CallingOff, currency: Currency) -> Card:
    pot = f" The pot of {currency.amount(plan.pot)} goes back to those who paid it." * bool(
        plan.pot
    )
    return Card(f"Call off {bold(plan.name)}? It will have no champion, and cannot go on.{pot}")


def called_off(plan: CallingOff) -> Card:
    return Card(f"You have called off {bold(plan.name)}.", GREY)
