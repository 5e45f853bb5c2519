"""Placing a wager. Every member's bet comes through here, and so through their limits."""

from bot.engine.matches.match import Match
from bot.engine.matches.parent import is_seated_by_parent
from bot.engine.matches.wagering import affording, escrow
from bot.engine.matches.wagering.affording import Bet
from bot.engine.matches.wagering.banked import check_holds_no_key
from bot.engine.matches.wagering.by_game import CROWD_POOL, wagering_of
from bot.engine.people.luck import phrase_for_bet
from bot.engine.people.members import Guest
from bot.errors import Refusal
from bot.games.game import AnyGame
from bot.money import MINA
from bot.store.queries.matches import open_wagers
from bot.store.records.matches import Role, Wager
from bot.text.names import find_by_name

MOST_OPEN_MATCHES = 5


def bet_named(game: AnyGame, typed: str | None) -> str:
    """Find one of the game's bets. Where it has only one, that need not be named."""
    if not typed and len(game.bets) == 1:
        return game.bets[0]
    if (bet := find_by_name(typed or "", game.bets, str)) is not None:
        return bet
    if game.bets == ("",):
        raise Refusal("game_has_no_bets", title=game.title)
    raise Refusal("no_such_bet", title=game.title, bets=game.bets, game=game.name)


def for_player(
    match: Match, guest: Guest, seat: int, stake: int, luck: str | None, bet: str | None = None
) -> None:
    wagering, bet = wagering_of(match.game), bet_named(match.game, bet)
    wagering.check_stake(match, stake)
    others = open_wagers(match.transaction, guest.member.id)
    seated_in = [wager.match_number for wager in others if wager.role == Role.PLAYER]
    if len(seated_in) >= MOST_OPEN_MATCHES:  # which is rare, so bouts are looked for only now
        given = [it.match_number for it in others if is_seated_by_parent(match.transaction, it)]
        seated_in = [number for number in seated_in if number not in given]
    if len(seated_in) >= MOST_OPEN_MATCHES:
        raise Refusal("too_many_matches", most=MOST_OPEN_MATCHES, matches=seated_in)
    # A pot's opener could have named any stake, where those who join cannot.
    is_fixed = match.players or wagering.stakes(match).limits
    least = match.terms.min_stake if is_fixed else 0
    _admit(match, Bet(guest, stake, least, match.row.channel_id, others))
    wager = escrow.new_wager(match, Role.PLAYER, seat, guest)
    wager.bet = bet
    if match.game.rolls_dice:  # or else the phrase waits for a game that does
        wager.luck = phrase_for_bet(match.transaction, guest.member, luck)
    escrow.pay_in(match, wager, stake * MINA)
    wagering.cover(match, wager)


def for_backer(match: Match, guest: Guest, seat: int, stake: int, earlier: Wager | None) -> None:
    """Place a backer's bet, or add to their `earlier` one."""
    CROWD_POOL.check_stake(match, stake)
    others = open_wagers(match.transaction, guest.member.id)
    _admit(match, Bet(guest, stake, 1, match.row.channel_id, others, may_switch=earlier is None))
    escrow.pay_in(match, earlier or escrow.new_wager(match, Role.CROWD, seat, guest), stake * MINA)


def for_house(match: Match, seat: int, stake: int) -> None:
    if stake and (tavern := match.tavern):
        check_holds_no_key(match, match.players[0].member_id)
        if stake * MINA > match.transaction.balance(tavern.till):
            raise Refusal("till_cannot_stake", name=tavern.name, stake=stake)
    escrow.pay_in(match, escrow.new_wager(match, Role.PLAYER, seat, None), stake * MINA)


def _admit(match: Match, bet: Bet) -> None:
    if not match.transaction.may_use_commands:
        raise Refusal("no_commands_here")
    if match.dealer and match.dealer.member_id == bet.guest.member.id:
        raise Refusal("dealer_cannot_bet", game=match.game.name)
    affording.check(match.transaction, bet)
    match.actor_id = bet.guest.member.id
