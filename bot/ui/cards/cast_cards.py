"""Unclaimed characters, claims, and characters who change hands."""

from bot.engine.moving_in.cast import Gift, Removal
from bot.engine.moving_in.claims import Page, Waiting
from bot.engine.people.handover import Arrival
from bot.engine.people.news import News
from bot.money import Currency, figure
from bot.store.records.claims import Unclaimed
from bot.text import counted, listed_in_part, moment, plain
from bot.ui import button_ids as ids
from bot.ui.card import PRIMARY, SUCCESS, Button, Card, button
from bot.ui.names import bold, in_brief, named

_FOOTER_ROOM = 600
_MOST_DENIED_NAMED = 5


def _sheets_player(player: str) -> str:
    return f"The sheet's player is {in_brief(player)}" if player else "The sheet names no player"


def news_card(waiting: list[Unclaimed], currency: Currency) -> Card:
    is_one = len(waiting) == 1
    who_waits = "A character waits" if is_one else f"{len(waiting)} characters wait"
    card = Card(f"### {who_waits} for you")
    lines = [f"{bold(each.name)} {currency.amount(each.balance)}" for each in waiting]
    card.lines(lines, spare=_FOOTER_ROOM).text(
        "-# This server's roster lists them under your username. `/character claim` also works, "
        "at any time."
    )
    return card.buttons([button("Claim" if is_one else "Claim all", ids.ClaimOwn(), PRIMARY)])


def _advance_note(returned: int, currency: Currency) -> list[str]:
    amount = currency.amount(returned)
    note = f"-# {amount} of the starting purse went back: the roster's purse replaces it."
    return [note] if returned else []


def answers_card(news: News, currency: Currency) -> Card:
    lines = [
        f"{bold(each.name)} is yours, with {currency.amount(each.balance)}"
        + (", and is your active character." if each.is_active else ".")
        for each in news.granted
    ]
    notes = _advance_note(sum(each.advance_returned for each in news.granted), currency)
    if not all(each.is_active for each in news.granted):
        notes.append("-# `/character use` switches between your characters.")
    if news.denied:
        names = listed_in_part([named(each) for each in news.denied], _MOST_DENIED_NAMED, "or")
        notes.append(f"You did not get {names}. Ask a GM if that is a mistake.")
    heading = "claim" if len(lines) + len(news.denied) == 1 else "claims"
    return Card(f"### Your {heading}").lines(lines, spare=_FOOTER_ROOM).lines(notes)


def _arrival_notes(arrival: Arrival, currency: Currency) -> list[str]:
    notes = _advance_note(arrival.advance_returned, currency)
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
    if gift.paid_for_giver:
        lines.append(
            f"This character repaid {currency.amount(gift.paid_for_giver)} of their old member's "
            "starting purse. `/gm grant` can make that up."
        )
    if gift.purse_given_up and not gift.leaves_giver_nobody:
        lines.append(
            f"Their old member gave up {currency.amount(gift.purse_given_up)} of starting purse "
            "for them, and does not get it back. `/gm grant` can make that up."
        )
    if gift.leaves_giver_nobody:
        lines.append(
            "Their old member is left with an empty purse, and gets no new starting purse. "
            "`/gm grant` can make that up."
        )
    return Card().lines([*lines, f"-# Entry {gift.entry.number}"])


def claimed_card(arrivals: list[Arrival], currency: Currency) -> Card:
    first, *others = arrivals
    card = Card(
        f"{bold(first.guest.name)} is yours, with {currency.amount(first.balance)}, and is now "
        "your active character."
    )
    if others:
        lines = [f"{bold(each.guest.name)} {currency.amount(each.balance)}" for each in others]
        card.lines(["Yours too, for `/character use`:", *lines], spare=_FOOTER_ROOM)
    return card.lines([note for each in arrivals for note in _arrival_notes(each, currency)])


def waiting_card(waiting: Waiting, *, gms_know: bool) -> Card:
    nudge = "" if gms_know else " **Ask one** to answer it in `/gm character unclaimed`."
    return Card(
        f"Your claim for {bold(waiting.character.name)} waits for a GM, since the roster does not "
        f"list them under your Discord username.{nudge}\n-# Once it is answered, I will tell you "
        "at your next command."
    )


def _claim(waiting: Waiting, currency: Currency) -> str:
    character = waiting.character
    return (
        f"<@{waiting.user_id}> claims {named(character.name)}, who has "
        f"{currency.amount(character.balance)}.\n-# {_sheets_player(character.player)} · their "
        f"username is {in_brief(waiting.claim.username) or 'unknown'} · {moment(waiting.claim.at)}"
    )


def _answers(yes: ids.ButtonId, no: ids.ButtonId) -> list[Button]:
    return [button("Approve", yes, SUCCESS), button("Refuse", no)]


def call_for_gms(waiting: Waiting, currency: Currency) -> Card:
    about = waiting.claim.member_id, waiting.claim.character_id
    answers = _answers(ids.AnswerCall("yes", *about), ids.AnswerCall("no", *about))
    return Card(_claim(waiting, currency)).buttons(answers)


def unclaimed_card(page: Page, currency: Currency) -> Card:
    if not page.rows_in_all:
        return Card("No character is unclaimed.")
    card = Card(
        f"### {counted(page.rows_in_all, 'unclaimed character')}\n"
        f"They hold {currency.amount(page.held)} · {counted(page.claims_in_all, 'claim')} waiting"
    )
    for each in page.claims:
        about = each.claim.member_id, each.claim.character_id, page.number
        answers = _answers(ids.AnswerClaim("yes", *about), ids.AnswerClaim("no", *about))
        card.choice(_claim(each, currency), answers)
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
        f"{currency.amount(plan.balance)} will leave the world.\n"
        "-# Delete its row from your sheet too, or the next import brings it back."
    )
