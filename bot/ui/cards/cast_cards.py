"""Unclaimed characters, claims, and characters who change hands."""

from bot.engine.admin.cast import Removal
from bot.engine.admin.claims import Page, Waiting
from bot.engine.people.handover import Arrival
from bot.money import Currency, figure
from bot.store.records import Unclaimed
from bot.text import counted, moment, plain
from bot.ui import button_ids as ids
from bot.ui.card import PRIMARY, SUCCESS, Card, button
from bot.ui.names import bold, in_brief

_FOOTER_ROOM = 600


def _sheets_player(player: str) -> str:
    return f"The sheet's player is {in_brief(player)}" if player else "The sheet names no player"


def news_card(waiting: list[Unclaimed], currency: Currency) -> Card:
    is_one = len(waiting) == 1
    card = Card(
        f"### {'A character waits' if is_one else f'{len(waiting)} characters wait'} for you"
    )
    lines = [f"{bold(each.name)} {currency.amount(each.balance)}" for each in waiting]
    card.lines(lines, spare=_FOOTER_ROOM).text(
        "-# This server's roster lists them under your username. `/character claim` also works, "
        "at any time."
    )
    return card.buttons([button("Claim" if is_one else "Claim all", ids.ClaimOwn(), PRIMARY)])


def arrival_notes(arrival: Arrival, currency: Currency) -> list[str]:
    notes = []
    if arrival.advance_returned:
        amount = currency.amount(arrival.advance_returned)
        notes.append(
            f"-# The starting purse of {amount} went back: the roster's purse replaces it."
        )
    if arrival.renamed:
        old, new = map(plain, arrival.renamed)
        notes.append(f"-# Two were called {old}, so one is now {new}.")
    if arrival.guest.character.hidden:
        notes.append("-# They are still hidden. `/gm character show` ends that.")
    return notes


def claimed_card(arrivals: list[Arrival], currency: Currency) -> Card:
    first, *others = arrivals
    card = Card(
        f"{bold(first.guest.name)} is yours, with {currency.amount(first.balance)}, and is now "
        "your active character."
    )
    if others:
        lines = [f"{bold(each.guest.name)} {currency.amount(each.balance)}" for each in others]
        card.lines(["Yours too, for `/character use`:", *lines], spare=_FOOTER_ROOM)
    return card.lines([note for each in arrivals for note in arrival_notes(each, currency)])


def waiting_card(waiting: Waiting) -> Card:
    return Card(
        f"Your claim for {bold(waiting.character.name)} waits for a GM, since the roster does not "
        "list them under your Discord username.\n-# Once a GM approves it in "
        "`/gm character unclaimed`, they will be in your `/character list`."
    )


def _claim(waiting: Waiting, currency: Currency) -> str:
    character = waiting.character
    return (
        f"<@{waiting.user_id}> claims **{in_brief(character.name)}**, who has "
        f"{currency.amount(character.balance)}.\n-# {_sheets_player(character.player)} · their "
        f"username is {in_brief(waiting.claim.username) or 'unknown'} · {moment(waiting.claim.at)}"
    )


def call_for_gms(waiting: Waiting, currency: Currency) -> str:
    return f"{_claim(waiting, currency)}\n`/gm character unclaimed` approves or refuses it."


def unclaimed_card(page: Page, currency: Currency) -> Card:
    if not page.rows_in_all:
        return Card("No character is unclaimed.")
    card = Card(
        f"### {counted(page.rows_in_all, 'unclaimed character')}\n"
        f"They hold {currency.amount(page.held)} · {counted(page.claims_in_all, 'claim')} waiting"
    )
    for each in page.claims:
        about = each.claim.member_id, each.claim.character_id, page.number
        card.choice(
            _claim(each, currency),
            [
                button("Approve", ids.AnswerClaim("yes", *about), SUCCESS),
                button("Refuse", ids.AnswerClaim("no", *about)),
            ],
        )
    lines = [
        f"**{in_brief(row.name)}** {figure(row.balance)}"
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
