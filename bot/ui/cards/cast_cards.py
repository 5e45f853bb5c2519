"""Unclaimed characters, claims, and characters who change hands."""

from collections.abc import Callable

from bot.engine.moving_in.cast import Gift
from bot.engine.moving_in.claims import EndedClaim, Page
from bot.engine.moving_in.evidence import WeighedClaim
from bot.engine.moving_in.removing import Removal, RemovalRequest, Removals
from bot.engine.people.handover import Arrival
from bot.engine.people.news import News
from bot.facts import Fact
from bot.money import Currency, figure
from bot.store.records.claims import Unclaimed
from bot.text import counted, listed_in_part, moment, plain
from bot.ui import button_ids as ids
from bot.ui.card import GREY, PRIMARY, SUCCESS, Button, Card, button
from bot.ui.names import bold, in_brief, named
from bot.wording import say

_FOOTER_ROOM = 600
_MOST_NAMED = 5


def _sheets_player(player: str) -> str:
    return f"The sheet's player is {in_brief(player)}" if player else "The sheet names no player"


def news_card(waiting: list[Unclaimed], currency: Currency) -> Card:
    is_one = len(waiting) == 1
    who_waits = "A character waits" if is_one else f"{len(waiting)} characters wait"
    card = Card(f"### {who_waits} for you")
    lines = [f"{bold(each.name)} {currency.amount(each.balance)}" for each in waiting]
    card.lines(lines, spare=_FOOTER_ROOM).text(
        "-# This server's roster lists them under your username. A GM approves each claim. "
        "`/character claim` also works, at any time."
    )
    return card.buttons([button("Claim" if is_one else "Claim all", ids.ClaimOwn(), PRIMARY)])


def _starting_purse_note(returned: int, currency: Currency) -> list[str]:
    amount = currency.amount(returned)
    note = f"-# {amount} of the starting purse went back: the roster's purse replaces it."
    return [note] if returned else []


def answers_card(news: News, currency: Currency) -> Card:
    lines = [
        f"{bold(each.name)} is yours, with {currency.amount(each.balance)}"
        + (", and is your active character." if each.is_active else ".")
        for each in news.granted
    ]
    notes = _starting_purse_note(sum(each.advance_returned for each in news.granted), currency)
    if not all(each.is_active for each in news.granted):
        notes.append("-# `/character use` switches between your characters.")
    if news.denied:
        denied = [named(each) if each else "a character who was removed" for each in news.denied]
        names = listed_in_part([*dict.fromkeys(denied)], _MOST_NAMED, "or")
        notes.append(f"You did not get {names}. Ask a GM if that is a mistake.")
    heading = "claim" if len(lines) + len(news.denied) == 1 else "claims"
    return Card(f"### Your {heading}").lines(lines, spare=_FOOTER_ROOM).lines(notes)


def _arrival_notes(arrival: Arrival, currency: Currency) -> list[str]:
    notes = _starting_purse_note(arrival.advance_returned, currency)
    if arrival.renamed:
        old, new = map(plain, arrival.renamed)
        notes.append(f"-# Two were called {old}, so one is now {new}.")
    if arrival.guest.character.hidden:
        notes.append("-# They are hidden. `/gm character show` ends that.")
    return notes


def gift_card(gift: Gift, currency: Currency) -> Card:
    guest = gift.arrival.guest
    balance = currency.amount(gift.arrival.balance)
    lines = [f"<@{guest.member.user_id}> now has {bold(guest.name)}, with {balance}."]
    lines += _arrival_notes(gift.arrival, currency)
    if gift.purse_returned:
        amount = currency.amount(gift.purse_returned)
        lines.append(f"Their old member gets back {amount} of starting purse.")
    if gift.is_giver_broke:
        lines.append("Their old member has nothing left. `/gm grant` gives them a new start.")
    return Card().lines([*lines, f"-# Entry {gift.entry.number}"])


def waiting_card(names: list[str], *, gms_know: bool) -> Card:
    nudge = "" if gms_know else " **Ask one** to answer it in `/gm character unclaimed`."
    wanted = listed_in_part([bold(each) for each in names], _MOST_NAMED)
    return Card(
        f"Your claim for {wanted} waits for a GM.{nudge}\n-# Once it is answered, I will tell you "
        "at your next command."
    )


def _claim(waiting: WeighedClaim, currency: Currency) -> str:
    character, username = waiting.character, in_brief(waiting.claim.username) or "unknown"
    evidence = f"{_sheets_player(character.player)} · their username is {username}"
    if waiting.is_matching:
        evidence = f"Their username, {username}, matches the sheet's player"
    return "\n".join(
        [
            f"<@{waiting.user_id}> claims {named(character.name)}, who has "
            f"{currency.amount(character.balance)}.",
            *(f"⚠️ {say(warning, currency)}" for warning in waiting.warnings),
            f"-# {evidence} · {moment(waiting.claim.at)}",
        ]
    )


def ended_claim(ended: EndedClaim, *, names: bool) -> Card:
    if ended.claimant_id is None:
        return Card("A claim was withdrawn.", GREY)
    if ended.name is None:
        return Card(f"<@{ended.claimant_id}> claimed a character who has been removed.", GREY)
    if ended.holder_id is None:
        outcome = "and was refused"
    elif ended.holder_id == ended.claimant_id:
        outcome = "and was approved"
    else:
        outcome = f"who went to <@{ended.holder_id}> instead"
    name = named(ended.name) if names else "a character"
    return Card(f"<@{ended.claimant_id}> claimed {name}, {outcome}.", GREY)


def _rows_left(entry_number: int, count: int, currency: Currency) -> tuple[str, list[Button]]:
    remove = button("Remove them" if count > 1 else "Remove it", ids.AskToRemove(entry_number))
    return f"{say(Fact('rows_left', count=count), currency)}.", [remove]


def _with_purses(rows: list[Removal], currency: Currency) -> list[str]:
    return [f"{bold(each.name)} {currency.amount(each.balance)}" for each in rows]


def request_card(request: RemovalRequest, currency: Currency, *, names: bool) -> Card:
    text, buttons = _rows_left(request.entry_number, len(request.rows), currency)
    lines = _with_purses(request.rows, currency) if names else []
    return Card(text).lines(lines, spare=_FOOTER_ROOM).buttons(buttons)


def _answers(waiting: WeighedClaim, kind: Callable[..., ids.ButtonId], *page: int) -> list[Button]:
    about = waiting.claim.member_id, waiting.claim.character_id, *page
    label, yes = ("Approve anyway", "anyway") if waiting.is_short else ("Approve", "yes")
    return [button(label, kind(yes, *about), SUCCESS), button("Refuse", kind("no", *about))]


def call_for_gms(waiting: WeighedClaim, currency: Currency) -> Card:
    return Card(_claim(waiting, currency)).buttons(_answers(waiting, ids.AnswerCall))


def unclaimed_card(page: Page, currency: Currency) -> Card:
    if not page.rows_in_all:
        return Card("No character is unclaimed.")
    card = Card(
        f"### {counted(page.rows_in_all, 'unclaimed character')}\n"
        f"They hold {currency.amount(page.held)} · {counted(page.claims_in_all, 'claim')} waiting"
    )
    if page.clear:
        until = int(max(each.at for each in page.clear) * 1000) + 1
        card.choice(
            f"{counted(len(page.clear), 'claim')} with a matching username and no warning.",
            [button("Approve all matching", ids.ApproveMatching(until), SUCCESS)],
        )
    if page.removal_asked:
        card.choice(*_rows_left(*page.removal_asked, currency))
    for each in page.claims:
        card.choice(_claim(each, currency), _answers(each, ids.AnswerClaim, page.number))
    lines = [
        f"{named(row.name)} {figure(row.balance)}"
        + (f" · {in_brief(row.player)}" if row.player else "")
        for row in page.rows
    ]
    card.divider().lines(lines, spare=_FOOTER_ROOM).text(
        "-# `/gm character give` hands one to a member. This command's `remove` takes out a row "
        "that was never a character."
    )
    return card.pages(ids.UnclaimedPage, page.number, page.pages)


def removal_preview(plan: Removal, currency: Currency) -> Card:
    return Card(
        f"### Remove {plain(plan.name)}?\n{_sheets_player(plan.player)}. Its "
        f"{currency.amount(plan.balance)} will leave the world, and its names are erased.\n"
        "-# Delete its row from your sheet too, or the next import brings it back."
    )


def removals_preview(plan: Removals, currency: Currency) -> Card:
    card = Card(f"### Remove {counted(len(plan.rows), 'unclaimed character')}?")
    return card.lines(_with_purses(plan.rows, currency), spare=_FOOTER_ROOM).text(
        f"{_sheets_player(plan.rows[0].player)}. Their purses will leave the world, the names are "
        "erased, and later imports skip these rows."
    )
