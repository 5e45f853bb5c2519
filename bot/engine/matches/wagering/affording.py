"""Whether a member can stake an amount and, if not, what would work."""

from dataclasses import dataclass

from bot.engine.core.catalogue import table_games
from bot.engine.core.places import table_in_force
from bot.engine.core.transaction import Transaction
from bot.engine.economy.payments import stipend_due_at
from bot.engine.people import limits
from bot.engine.people.members import Guest, characters_of, guest_as, kept_in
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import MINA
from bot.store.records.matches import Wager


@dataclass(frozen=True)
class Bet:
    guest: Guest
    stake: int
    least: int  # the smallest stake that would be taken in its place
    channel_id: int
    open_wagers: list[Wager]
    may_switch: bool = True  # whether another of the member's characters could make it


def check(transaction: Transaction, bet: Bet) -> None:
    guest, amount = bet.guest, bet.stake * MINA
    balance = transaction.purse(guest.character.id)
    if amount <= balance and limits.allows(
        transaction, guest.member, bet.open_wagers, amount, is_staking=True
    ):
        return
    room = limits.room(transaction, guest.member, bet.open_wagers)
    most = (balance if room is None else min(balance, room)) // MINA
    advice = [Fact("stake_less", most=most)] if most >= max(bet.least, 1) else []
    if until := limits.break_until(guest.member, transaction.now):
        raise Refusal("on_a_break", until=until, advice=_friendly_games(transaction, bet))
    if room is not None and amount > room:
        raise Refusal(
            "past_loss_cap",
            cap=limits.loss_cap(guest.member, transaction.now),
            advice=advice
            or _waiting_for_room(transaction, bet) + _friendly_games(transaction, bet),
        )
    advice += _richer_character(transaction, bet) or _stipend(transaction, bet, balance)
    raise Refusal(
        "stake_not_covered",
        name=guest.name,
        balance=balance,
        amount=amount,
        advice=advice or [Fact("ask_for_more"), *_friendly_games(transaction, bet)],
    ).for_want_of_mina(guest.member.user_id)


def _waiting_for_room(transaction: Transaction, bet: Bet) -> list[Fact]:
    least = max(bet.least, 1)
    if any(wager.stake for wager in bet.open_wagers):
        return [Fact("open_stakes_count")]
    if at := limits.room_returns_at(transaction, bet.guest.member, least * MINA):
        return [Fact("room_returns", least=least, at=at)]
    return [Fact("cap_below_least", least=least)]


def _richer_character(transaction: Transaction, bet: Bet) -> list[Fact]:
    member = bet.guest.member
    characters = characters_of(transaction, member)
    balances = transaction.purses([character.id for character in characters])
    richest, balance = max(zip(characters, balances, strict=True), key=lambda pair: pair[1])
    if balance < bet.stake * MINA:
        return []
    kept = kept_in(transaction, member, bet.channel_id)
    in_use = kept.character_id if kept else member.active_character_id
    if bet.may_switch and in_use == bet.guest.character.id:
        kind = "keep_richer_character" if kept else "use_richer_character"
        return [Fact(kind, name=richest.name, balance=balance)]
    return [Fact("pay_yourself", name=richest.name, balance=balance)]


def _stipend(transaction: Transaction, bet: Bet, balance: int) -> list[Fact]:
    amount = int(transaction.rules.stipend_mina * MINA)
    if not amount:
        return []
    due_at = stipend_due_at(transaction, bet.guest.member)
    if due_at > transaction.now:
        return [Fact("next_stipend", amount=amount, due=due_at)]
    return [Fact("claim_stipend", amount=amount)] if balance + amount >= bet.stake * MINA else []


def _friendly_games(transaction: Transaction, bet: Bet) -> list[Fact]:
    """Suggest the games that this member could open here for nothing."""
    games = []
    for game in table_games(transaction):
        if table := table_in_force(transaction, bet.channel_id, game.name):
            dealer = table.dealer_id and guest_as(transaction, table.dealer_id)
            is_allowed = not dealer or dealer.member.id != bet.guest.member.id
        else:
            is_allowed = not transaction.rules.tables_only
        games += [game.name] if is_allowed and not game.has_bank else []
    return [Fact("play_for_nothing", games=games)] if games else []
