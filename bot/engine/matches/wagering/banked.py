"""Each player bets against a bank: the house, a character's purse or a tavern's till.

The house may go below zero, so it puts nothing down. A purse or a till may not, so each bet
moves what the bank could lose on it into the escrow, as the bank's own wager.
"""

from bot.engine.core.transaction import Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.wagering import escrow
from bot.engine.matches.wagering.base import BankedStakes, Limits, Wagering
from bot.engine.people import limits
from bot.engine.people.members import Guest, guest_as
from bot.errors import Refusal
from bot.games import stored_game
from bot.games.banked import BankedGame, BankedRules
from bot.games.game import DEALER, AnyGame, Outcome
from bot.money import MINA
from bot.store.queries.matches import open_wagers
from bot.store.records.matches import MATCHES, Role, Status, Wager
from bot.store.records.tables import TABLES
from bot.store.records.taverns import KEYS, Tavern

Bank = Guest | Tavern


def _cover(match: Match, stake: int, bet: str) -> int:
    """What a bank could lose. It is exact: stakes are whole mina, and payouts have two decimals."""
    assert isinstance(match.game, BankedGame)
    return int(stake * max(match.game.multiples(match.rules, bet))) - stake


def cover_for(match: Match, wager: Wager) -> int:
    return _cover(match, wager.stake, wager.bet)


def _stakes(game: AnyGame, rules: BankedRules, limits: Limits, high: bool) -> BankedStakes:
    assert isinstance(game, BankedGame)
    by_bet = [game.multiples(rules, bet) for bet in game.bets]
    varies = len({each for multiples in by_bet for each in multiples if each > 1}) > 1
    return BankedStakes(limits, high, max(map(max, by_bet)), min(map(max, by_bet)), varies)


def _is_tables_bank(match: Match) -> bool:
    """Whether the table still has the bank that the match took with its first bet."""
    assert match.row.table_number is not None
    return TABLES.one(match.transaction, match.row.table_number).bank_id == match.row.bank_id


def _check_one_lobby(match: Match, wager: Wager, bank: Bank) -> None:
    """Refuse a second lobby against one bank, since each holds its mina until a guest starts it."""
    if match.row.parent or match.terms.seats == 1 or wager.member_id is None:
        return
    for other in open_wagers(match.transaction, wager.member_id):
        row = MATCHES.one(match.transaction, other.match_number)
        is_same_bank = (row.bank_id, row.tavern) == (match.row.bank_id, match.row.tavern)
        is_banked = stored_game(row.game, row.definition).has_bank
        if row.status == Status.LOBBY and is_same_bank and is_banked and not row.parent:
            raise Refusal("one_lobby_a_bank", name=bank.name, match=row.number)


def _can_risk(transaction: Transaction, bank: Bank) -> int:
    """The most that a bank can put up. For a member that is betting, so their limits bound it."""
    if isinstance(bank, Tavern):
        return transaction.balance(bank.till)
    room = limits.room(transaction, bank.member, open_wagers(transaction, bank.member.id))
    purse = transaction.purse(bank.character.id)
    return purse if room is None else min(purse, room)


def can_cover(transaction: Transaction, bank: Bank, needed: int, *, is_staking: bool) -> bool:
    """Quicker than `_can_risk`, which a member's loss cap makes slow."""
    if isinstance(bank, Tavern):
        return needed <= transaction.balance(bank.till)
    covering = open_wagers(transaction, bank.member.id)
    is_allowed = limits.allows(transaction, bank.member, covering, needed, is_staking=is_staking)
    return is_allowed and needed <= transaction.purse(bank.character.id)


def check_holds_no_key(match: Match, member_id: int | None) -> None:
    if match.tavern and KEYS.get(match.transaction, match.tavern.number, member_id):
        raise Refusal("keyholder_cannot_bet", name=match.tavern.name)


def least_cover(stakes: BankedStakes) -> int:
    """What a bank needs to take the smallest bet."""
    return int(stakes.limits[0] * MINA * (stakes.cheapest_payout - 1))


class Banked(Wagering):
    def offer(self, game: AnyGame, rules: BankedRules, high: bool) -> BankedStakes:
        return _stakes(game, rules, rules.limits(high), high)

    def limits(self, game: AnyGame, rules: BankedRules, high: bool, opening_stake: int) -> Limits:
        return rules.limits(high)

    def stakes(self, match: Match) -> BankedStakes:
        terms = match.terms
        return _stakes(match.game, match.rules, (terms.min_stake, terms.max_stake), terms.high)

    def cover(self, match: Match, wager: Wager) -> None:
        guest = guest_as(match.transaction, match.row.bank_id) if match.row.bank_id else None
        if (bank := guest or match.tavern) is None:
            return
        if guest and guest.member.id == wager.member_id:
            raise Refusal("banker_cannot_bet", name=bank.name)
        check_holds_no_key(match, wager.member_id)
        _check_one_lobby(match, wager, bank)
        needed = cover_for(match, wager)
        if not can_cover(match.transaction, bank, needed, is_staking=True):
            raise self._why_not_cover(match, wager, bank)
        held = match.bank_wager or escrow.new_wager(match, Role.BANK, DEALER, guest)
        escrow.pay_in(match, held, needed, f"cover:{wager.position}")

    def _why_not_cover(self, match: Match, wager: Wager, bank: Bank) -> Refusal:
        most = _can_risk(match.transaction, bank)
        largest = most // max(_cover(match, MINA, wager.bet), 1)
        if largest >= match.terms.min_stake:
            return Refusal("bank_cannot_cover", name=bank.name, most=largest)
        if most >= least_cover(self.stakes(match)):
            return Refusal("bank_cannot_cover_bet", name=bank.name)
        if isinstance(bank, Tavern) and not bank.closed:
            return Refusal("till_is_empty", name=bank.name)
        is_tables = isinstance(bank, Guest) and _is_tables_bank(match)
        return Refusal("bank_is_broke" if is_tables else "last_bank_is_broke", name=bank.name)

    def uncover(self, match: Match, wager: Wager) -> None:
        if held := match.bank_wager:
            escrow.hand_back(match, held, cover_for(match, wager), f"uncover:{wager.position}")

    def settle(self, match: Match) -> None:
        assert isinstance(match.game, BankedGame)
        for wager in match.players:
            multiple = match.game.multiple(match.rules, match.state, wager.seat)
            wager.returned = int(wager.stake * multiple)
        if bank := match.bank_wager:
            take = -sum(wager.gain for wager in match.players)
            outcome = Outcome.WON if take > 0 else Outcome.LOST if take else Outcome.TIED
            bank.result, bank.returned = outcome.value, bank.stake + take
