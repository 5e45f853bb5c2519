"""Opening a match."""

from dataclasses import dataclass

from bot.dice.stream import new_seed
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.matches import lobby, offers, refereeing, snapshot
from bot.engine.matches.match import Match
from bot.engine.matches.offers import Offer
from bot.engine.matches.saving import saved
from bot.engine.matches.snapshot import Terms
from bot.engine.matches.view import MatchView
from bot.engine.matches.wagering.by_game import wagering_of
from bot.engine.people.members import Guest, guest_for
from bot.errors import Refusal
from bot.games.game import Options
from bot.settings.house_rules import Pace
from bot.store.queries.people import set_next_seed
from bot.store.records.matches import MATCHES, MatchRow
from bot.store.records.subjects import Subject
from bot.text import limited
from bot.text.names import name_key

LONGEST_CAPTION = 100


@dataclass(frozen=True)
class MatchRequest:
    game: str
    stake: int
    seats: int | None = None
    team_size: int = 1
    opponent: User | None = None
    options: Options | None = None
    character: str | None = None
    luck: str | None = None
    pace: Pace | None = None
    table_number: int | None = None  # when it comes from that table's card
    caption: str | None = None
    referee: User | None = None
    bet: str | None = None


def open_match(
    transaction: Transaction, actor: Actor, request: MatchRequest, offer: Offer | None = None
) -> MatchView:
    """Open it on the terms in force in the channel, which the caller may have looked up already."""
    guest = guest_for(transaction, actor.user, request.character)
    opponent = guest_for(transaction, request.opponent) if request.opponent else None
    offer = offer or offers.offer_at(transaction, actor.channel_id, request.game)
    return saved(new_match(transaction, offer, guest, opponent, request))


def new_match(
    transaction: Transaction,
    offer: Offer,
    guest: Guest,
    opponent: Guest | None,
    request: MatchRequest,
) -> Match:
    """Make a lobby with its opener seated and its clock running. The caller saves it."""
    offers.check_may_play(transaction, offer)
    match = empty_match(transaction, offer, guest, opponent, request)
    if request.referee:
        if request.referee.id in [each.member.user_id for each in (guest, opponent) if each]:
            raise Refusal("referee_would_play")
        refereeing.appoint(match, refereeing.as_referee(transaction, request.referee))
    clocks = offers.clocks_for(offer.house_rules, match.game, by_post=match.terms.by_post)
    match.set_clock(clocks.lobby_seconds)
    lobby.take_seat(match, guest, 0, request.stake, request.luck, request.bet)
    if opponent:
        match.remind_in(0)
    return match


def empty_match(
    transaction: Transaction,
    offer: Offer,
    guest: Guest,
    opponent: Guest | None,
    request: MatchRequest,
    parent: Subject | None = None,
) -> Match:
    """Make a lobby on those terms, with nobody seated and no clock."""
    game, table, dealer = offer.game, offer.table, offer.dealer
    dealing_id = table.dealing_id if table else None
    if opponent and game.has_bank:
        raise Refusal("bank_is_the_opponent", title=game.title)
    if opponent and opponent.member.id == guest.member.id:
        raise Refusal("challenging_yourself")
    if opponent and dealer and opponent.member.id == dealer.member_id:
        raise Refusal("challenging_the_dealer", name=dealer.name)
    row = MatchRow(
        server_id=transaction.server_id,
        number=MATCHES.next_number(transaction),
        game=game.name,
        definition=game.definition,
        channel_id=offer.channel_id,
        opener_id=guest.member.id,
        seed=_take_seed(transaction, guest),
        opened_at=transaction.now,
        format=snapshot.FORMAT,
        terms=snapshot.dump_terms(_terms(transaction, offer, request)),
        rules=snapshot.dump_terms(offer.rules),
        dealer_id=dealing_id,
        options=snapshot.dump_terms(request.options or game.options_type()),
        bank_id=table.bank_id if table and not offer.tavern else None,
        tavern=offer.tavern.number if offer.tavern else None,
        table_number=table.number if table else None,
        cut_percent=table.dealer_cut if table else 0,
        shift=table.shift if table and dealing_id else None,
        opponent_id=opponent.character.id if opponent else None,
        parent_kind=parent.kind if parent else None,
        parent_number=parent.number if parent else None,
        caption=None if request.caption is None else _caption(request.caption),
    )
    cast = {row.dealer_id: dealer} if row.dealer_id and dealer else {}
    cast |= {opponent.character.id: opponent.person} if opponent else {}
    return Match(transaction, row, [], cast)


def _caption(typed: str) -> str:
    caption = limited(typed, "A title", LONGEST_CAPTION)
    if not name_key(caption):
        raise Refusal("blank_caption")
    return caption


def _take_seed(transaction: Transaction, guest: Guest) -> str:
    seed = guest.member.next_seed or new_seed()
    set_next_seed(transaction, guest.member, new_seed())
    return seed


def _terms(transaction: Transaction, offer: Offer, request: MatchRequest) -> Terms:
    game, rules = offer.game, offer.house_rules
    usual_seats = game.seats[0] if request.opponent else game.usual_seats
    seats = usual_seats if request.seats is None else request.seats
    if seats not in game.seats:
        raise Refusal(
            "seats_out_of_range", title=game.title, least=game.seats[0], most=game.seats[-1]
        )
    if not 1 <= request.team_size <= game.largest_team:
        raise Refusal("team_out_of_range", title=game.title, most=game.largest_team)
    least, most = wagering_of(game).limits(game, offer.rules, offer.high, request.stake)
    house_limit = 0
    if game.house_limit_from and not game.has_choices:
        limiting = offers.offer_at(transaction, offer.channel_id, game.house_limit_from)
        _, house_limit = limiting.stakes.limits or (0, 0)
    by_post = request.pace == "posts" if request.pace else offer.by_post
    return Terms(
        seats=seats,
        team_size=request.team_size,
        min_stake=least,
        max_stake=most,
        high=offer.high,
        house_limit=house_limit,
        turn_seconds=offers.clocks_for(rules, game, by_post=by_post).turn_seconds,
        pace_seconds=0.0 if by_post else float(rules.dealer_pace_seconds),
        by_post=by_post,
    )
