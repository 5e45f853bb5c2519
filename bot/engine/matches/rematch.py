"""Play again."""

from bot.engine.core import boards
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.matches import lobby, refereeing
from bot.engine.matches.create import MatchRequest, new_match
from bot.engine.matches.match import Match
from bot.engine.matches.offers import offer_at
from bot.engine.matches.saving import saved
from bot.engine.matches.seating import can_play_again
from bot.engine.matches.view import MatchView, board_of
from bot.engine.people.members import Guest, guest_at, guest_for, kept_in
from bot.errors import Refusal
from bot.money import MINA
from bot.store.queries.parties import members_in_match, note_parties
from bot.store.records.matches import WAGERS, Role, Status, Wager
from bot.store.records.people import CHARACTERS, Person
from bot.store.records.subjects import MATCH


def play_again(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    """Open a rematch, or join the one that another player opened. Each player can do so once."""
    old = Match.load(transaction, number)
    wager = old.wager_of(actor.user.id)
    if (
        wager is None
        or wager.role == Role.CROWD
        or wager.character_id is None
        or wager.member_id != old.people[wager.character_id].member_id  # given to them since
        or not old.is_readable
        or old.row.parent
    ):
        raise Refusal("rematch_not_yours", match=number, game=old.game.name)
    if old.is_open:
        raise Refusal("match_not_over", match=number)
    if wager.rematch:
        raise Refusal("rematch_used", match=wager.rematch, game=old.game.name)
    guest = guest_for(transaction, actor.user)
    character = CHARACTERS.one(transaction, wager.character_id)
    # Where they keep a character, a change of their active one is no switch.
    choice = kept_in(transaction, guest.member, actor.channel_id) or guest.member
    if choice.switched_after < number and not character.retired:
        guest.character = character
    if match := _waiting_rematch(transaction, old, actor.user):
        lobby.take_seat(
            match, guest, _side_in_rematch(old, wager, match), wager.stake // MINA, None, wager.bet
        )
    else:
        match = _open_rematch(transaction, actor, old, wager, guest)
    wager.rematch = match.row.number
    WAGERS.update(transaction, wager)
    if not can_play_again(old):
        boards.redraw(transaction, board_of(transaction, number))
    view = saved(match)
    boards.bring_down(transaction, match.subject)
    return view


def _waiting_rematch(transaction: Transaction, old: Match, user: User) -> Match | None:
    for number in sorted({wager.rematch for wager in old.players if wager.rematch}):
        match = Match.load(transaction, number)
        is_waiting = match.row.status == Status.LOBBY and match.is_readable
        if is_waiting and (match.wager_of(user.id) or not match.is_full):
            return match
    return None


def _side_in_rematch(old: Match, wager: Wager, rematch: Match) -> int | None:
    """The side that keeps a player with their team. The rematch's opener is on the first."""
    if old.terms.team_size == 1:
        return None
    opener = next(each for each in old.players if each.member_id == rematch.row.opener_id)
    return (wager.seat - opener.seat) % old.terms.seats


def _is_with(match: Match, wager: Wager, person: Person) -> bool:
    return any(
        each.seat == wager.seat and each.member_id == person.member_id for each in match.players
    )


def _open_rematch(
    transaction: Transaction, actor: Actor, old: Match, wager: Wager, guest: Guest
) -> Match:
    request = MatchRequest(
        game=old.game.name,
        stake=wager.stake // MINA,
        seats=old.terms.seats,
        team_size=old.terms.team_size,
        options=old.options,
        pace="posts" if old.terms.by_post else "live",
        caption=old.row.caption,
        bet=wager.bet,
    )
    challenged = None
    if old.opponent and old.opponent.user_id and old.house_seat is None:
        # A challenge stays between the same two, whichever of them renews it.
        opener = old.people[old.players[0].character_id or 0]
        rival = opener if _is_with(old, wager, old.opponent) else old.opponent
        if rival.user_id and rival.member_id:
            challenged = guest_at(transaction, rival.member_id, actor.channel_id)
    offer = offer_at(transaction, actor.channel_id, old.game.name)
    if wager.stake and (offer.rules, offer.game.definition) != (old.rules, old.row.definition):
        raise Refusal("rematch_on_other_rules", game=old.game.name)
    match = new_match(transaction, offer, guest, challenged, request)
    if old.row.caption:  # it may name any of them, so forgetting them has to find this copy
        concerned = members_in_match(transaction, old.row.number)
        note_parties(transaction, MATCH, match.row.number, concerned, transaction.now)
    # The rival may have been given to the referee since, who cannot be both.
    if old.referee and not (challenged and challenged.member.id == old.referee.member_id):
        refereeing.appoint(match, old.referee)
    if old.house_seat is not None:
        lobby.seat_house(match)
    return match
