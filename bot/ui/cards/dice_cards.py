"""Free rolls and receipts."""

import re

from bot.dice.arithmetic import Result
from bot.dice.receipt import Receipt
from bot.dice.rolling import Roll
from bot.dice.terms import Die
from bot.engine.matches.receipts import Proof
from bot.money import Currency
from bot.store.records.matches import Status
from bot.text import plain
from bot.ui.boards.payouts import payouts
from bot.ui.boards.renaming import told_apart
from bot.ui.card import Card, fit, length
from bot.ui.names import bold
from bot.wording import say

_MOST_FACES_SHOWN = 60


def _die(die: Die, marked_up: bool) -> str:
    face = f"{die.face}{'!' if die.exploded else ''}".replace("-", "−")
    if die.rerolled:
        return f"~~{face}~~ ↻" if marked_up else f"({face} rerolled)"
    if die.succeeded:
        return f"**{face}**" if marked_up else f"{face} counts"
    if die.kept:
        return face
    return f"~~{face}~~" if marked_up else f"({face} dropped)"


def _working(result: Result, marked_up: bool) -> str:
    return "".join(
        part if isinstance(part, str) else f"[{', '.join(_die(die, marked_up) for die in part)}]"
        for part in result.working
    )


def _total(result: Result) -> str:
    return f"{result.total:,}".replace("-", "−")


def roll_card(name: str, roll: Roll, portrait: bytes | None = None) -> Card:
    """Show a roll and all its dice, which go in a file if a message cannot hold them."""
    results = roll.results
    heading = f"🎲 {bold(name)} rolls `{roll.reading}`"
    if roll.label:
        heading += f" · {plain(roll.label)}"
    heading = "\n".join([heading, *(f"-# {say(note, Currency())}" for note in roll.notes)])
    card = Card()
    lines = "\n".join(f"{_working(result, True)} = **{_total(result)}**" for result in results)
    if length(whole := f"{heading}\n{lines}") <= card.room:
        return card.text(whole, portrait, name)
    in_full = "\n".join(f"{_working(result, False)} = {_total(result)}" for result in results)
    totals = ", ".join(f"**{_total(result)}**" for result in results)
    return card.text(f"{heading}\n{totals}", portrait, name).file("dice.txt", in_full.encode())


def commitment_text(commitment: str, phrase: str | None) -> str:
    luck = f"Your luck phrase “{plain(phrase)}” is waiting for your next bet.\n" if phrase else ""
    return (
        f"**The next match that you open has its seed already.** Its SHA-256 is:\n`{commitment}`\n"
        f"{luck}-# Give `/verify` a fresh `luck` phrase now, and not even the host can have "
        "chosen the dice. The receipt will show this same commitment."
    )


def luck_text(phrase: str | None) -> str:
    if phrase is None:
        return "That phrase was blank, so none is waiting for your next bet."
    return (
        f"🍀 “{plain(phrase)}” will be stirred into the dice of the next game that you play.\n"
        "-# Anybody there can read it on the receipt. It shows that the host did not choose the "
        "dice only if you saw the match's commitment first, with `/verify`."
    )


def with_receipt(card: Card, receipt: Receipt) -> Card:
    """Add the dice, all that they follow from, and the file that lets anybody check them."""
    faces = " ".join(str(face) for _, face in receipt.dice[:_MOST_FACES_SHOWN])
    luck = ", ".join(f"“{plain(phrase)}”" for phrase in receipt.luck) or "none"
    faces += " …" if len(receipt.dice) > _MOST_FACES_SHOWN else ""
    verdict = "✅ Every die follows from the seed."
    if fault := receipt.fault():
        verdict = f"⚠️ This fails: {say(fault, Currency())}."
    card.text(
        f"{verdict}\n**Dice** {faces or 'none'}\n**Luck** {luck}\n"
        f"**Commitment** `{receipt.commitment}`\n**Seed** `{receipt.seed}`\n"
        "-# To check it without trusting the bot, run `alehouse verify` on this file."
    )
    return card.file(f"receipt-{receipt.match}.json", receipt.to_json().encode())


def receipt_card(proof: Proof) -> Card:
    match, receipt = proof.view, proof.receipt
    card = Card(f"### Receipt for {match.title}")
    if match.is_open:
        return card.text(
            "It is still open, so its seed is secret and the receipt comes at the end. "
            f"The seed's SHA-256 is:\n`{proof.commitment}`"
        )
    if receipt is None:
        card.text("Its dice can no longer be checked: a player has had their luck phrase erased.")
    else:
        with_receipt(card, receipt)
    if match.status == Status.FINISHED:
        lines = payouts(told_apart(match))
        shown, is_whole = fit(lines, card.room - 200, "…and {count} more, in the file.")
        card.divider().text(shown)
        if not is_whole:
            unmarked = re.sub(r"\\(.)|\*\*", r"\1", "\n".join(lines))
            card.file(f"payouts-{match.number}.txt", unmarked.encode("utf-8-sig"))
    if proof.next_commitment:
        card.text(f"-# Your next match's commitment: `{proof.next_commitment}`")
    return card
