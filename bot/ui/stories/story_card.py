"""A match from its stakes to its payouts, a page at a time."""

from bot.engine.matches.receipts import Proof, Voiding
from bot.engine.matches.view import MatchView
from bot.money import signed
from bot.store.records.matches import Status
from bot.text import listed, plain
from bot.ui import button_ids as ids
from bot.ui.boards.frame import caption_of, ending_of, remark_of
from bot.ui.boards.games import game_board
from bot.ui.boards.layout import joined
from bot.ui.boards.payouts import payouts, side_of, was_called_off
from bot.ui.boards.renaming import told_apart
from bot.ui.boards.stakes import on_bet
from bot.ui.card import Card, button, length, link
from bot.ui.names import named
from bot.ui.stories.telling import tell

PAGE_LENGTH = 1400  # about two screens of a phone


def _cast(match: MatchView) -> list[str]:
    board, amount = game_board(match.game), match.currency.amount
    in_teams, lines = bool(match.terms and match.terms.team_size > 1), []
    for place in match.players:
        side = f" for {board.team_name(place.seat)}" if in_teams else ""
        deed = f"stakes {amount(place.stake)}{on_bet(place)}" if place.stake else "plays"
        lines.append(f"{named(place.person)} {deed}{side}.")
    staff = [f"{named(match.dealer)} {board.dealer_does}"] if match.dealer.member_id else []
    staff += [f"{named(match.former_dealer)} deals at first"] if match.former_dealer else []
    staff += [f"{named(match.bank.person)} banks"] if match.bank else []
    return [*lines, f"{listed(staff)}."] if staff else lines


def _void(match: MatchView, voiding: Voiding | None) -> list[str]:
    if match.status != Status.VOID:
        return []
    gm = f" (<@{voiding.gm_id}>)" if voiding and voiding.gm_id else ""
    why = f": “{plain(voiding.reason)}”" if voiding and voiding.reason else ""
    return [f"**Voided by a GM**{gm}{why}. {remark_of(match)}\n"]


def _money(match: MatchView) -> list[str]:
    if match.is_open:
        amount = match.currency.amount
        bets = [
            f"{named(each.person)} backs {side_of(match, each)} with {amount(each.stake)}."
            for each in match.crowd
        ]
        return [
            *bets,
            "It has not begun." if match.status == Status.LOBBY else "It is still in play.",
        ]
    lines = payouts(match)
    if (bank := match.bank) and not was_called_off(match):
        lines.append(f"{named(bank.person)}'s bank: {signed(bank.gain)}")
    return [*lines, ending_of(match)] if match.status == Status.CANCELLED else lines


def pages(proof: Proof) -> list[str]:
    match = told_apart(proof.view)
    moves = ["Its moves cannot be read."] if proof.turns is None else tell(match, proof.turns)
    opening, found = [*_void(match, proof.voiding), *_cast(match)], [""]
    for line in [*opening, *(f"- {move}" for move in moves), *_money(match)]:
        if found[-1] and length(found[-1] + line) > PAGE_LENGTH:
            found.append("")
        is_after_moves = found[-1].rstrip().rpartition("\n")[2].startswith("- ")
        # Without a blank line, Discord would take what follows a list for part of its last item.
        found[-1] += f"\n{line}\n" if is_after_moves and not line.startswith("- ") else f"{line}\n"
    return [page.strip() for page in found]


def _dice(proof: Proof) -> str:
    if proof.view.is_open:
        return "The dice can be checked once it is over."
    if proof.receipt is None:
        return "The dice can no longer be checked: a luck phrase has been erased."
    if proof.receipt.fault():
        return f"⚠️ The dice do not check out. `/verify match:{proof.view.number}` says why."
    return "No dice were rolled." if proof.turns == [] else "✅ The dice check out."


def story_card(proof: Proof, page: int = 1) -> Card:
    match, told = proof.view, pages(proof)
    board, page = game_board(match.game), min(max(page, 1), len(told))
    paging = f" · {page} of {len(told)}" if len(told) > 1 else ""
    title = f"{match.title} · voided" if match.status == Status.VOID else match.title
    opened = f"-# Opened <t:{round(proof.opened_at)}:f>"
    heading = [f"### {board.emoji} {title}{paging}", caption_of(match), opened]
    card = Card(joined([*heading, told[page - 1]]), board.colour)
    where = link(proof.board.server_id, proof.board.channel_id, proof.board.message_id)
    if proof.board.message_id:
        where = f"[The {'board' if proof.board.subject == match.subject else 'table'}]({where})"
    has_dice = match.game.rolls_dice
    card.divider().text(f"{_dice(proof)} {where}" if has_dice else where)
    if proof.receipt and has_dice:
        card.file(f"receipt-{match.number}.json", proof.receipt.to_json().encode())
    if paging:
        earlier = button("Earlier", ids.StoryPage(match.number, page - 1), enabled=page > 1)
        later = button("Later", ids.StoryPage(match.number, page + 1), enabled=page < len(told))
        card.buttons([earlier, later])
    return card
