"""Whether a member can stake an amount, and what they could do if not."""

from bot.engine.economy.payments import stipend_due_at
from bot.engine.people.members import Guest, characters_of
from bot.engine.transaction import Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.games import GAMES


def check_purse(transaction: Transaction, guest: Guest, amount: int) -> None:
    balance = transaction.purse(guest.character.id)
    if amount > balance:
        advice = _where_to_find(transaction, guest, amount)
        raise Refusal(
            "stake_not_covered", name=guest.name, balance=balance, amount=amount, advice=advice
        )


def _where_to_find(transaction: Transaction, guest: Guest, amount: int) -> Fact:
    characters = characters_of(transaction, guest.member)
    balances = transaction.purses([character.id for character in characters])
    richest, balance = max(zip(characters, balances, strict=True), key=lambda pair: pair[1])
    if balance >= amount:
        return Fact("use_richer_character", name=richest.name, balance=balance)
    is_due = stipend_due_at(transaction, guest.member) <= transaction.now
    if transaction.rules.stipend_mina and is_due:
        return Fact("claim_stipend")
    return Fact(
        "ask_for_more", games=[game.name for game in GAMES.values() if game.wagering == "pot"]
    )
