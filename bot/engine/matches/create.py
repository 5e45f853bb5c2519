"""Opening a match: from a command, a table's card, or Play again."""

from dataclasses import dataclass

from bot.dice.stream import new_seed
from bot.engine.matches import lobby, snapshot
from bot.engine.matches.match import Match
from bot.engine.matches.snapshot import Terms
from bot.engine.matches.view import Scene, saved
from bot.engine.people.members import Guest, guest_at, guest_for
from bot.engine.tables import hours
from bot.engine.transaction import Actor, User, Work
from bot.errors import Refusal
from bot.games import GAMES
from bot.games.game import AnyGame
from bot.money import MINA, MOST_MINA
from bot.store.queries.people import set_next_seed
from bot.store.records import MatchRow, Status, Table, Wager
from bot.store.rows import CHARACTERS, MATCHES, WAGERS

# When the house takes a seat, it risks no more than it would on a hand of this.
HOUSE_LIMIT_GAME = "blackjack"


@dataclass(frozen=True)
class Opening:
    game: str
    stake: int
    seats: int | None = None
    team_size: int = 1
    opponent: User | None = None
    variant: str = ""
    character: str | None = None
    luck: str | None = None
    table_number: int | None = None  # when it comes from that table's card


def open_match(work: Work, actor: Actor, opening: Opening) -> Scene:
    guest = guest_for(work, actor.user, opening.character)
    opponent = guest_for(work, opening.opponent) if opening.opponent else None
    return saved(_open(work, actor.channel_id, guest, opponent, opening))


def _open(
    work: Work, channel_id: int, guest: Guest, opponent: Guest | None, opening: Opening
) -> Match:
    game = GAMES[opening.game]
    if opening.table_number is not None:
        hours.offer_on_card(work, channel_id, game.name, opening.table_number)
    table = hours.table_at(work, channel_id, game.name)
    if table is None and work.rules.tables_only:
        raise hours.no_table_here(work, game.name)
    dealer = hours.dealer_at(work, table)
    if opponent and opponent.member.id == guest.member.id:
        raise Refusal("You cannot challenge yourself. Name somebody else, or leave `opponent` out.")
    if opponent and dealer and opponent.member.id == dealer.member.id:
        raise Refusal(f"{dealer.name} is dealing here, and so cannot play. Name somebody else.")
    row = MatchRow(
        server_id=work.server_id,
        number=MATCHES.next_number(work.connection, work.server_id),
        game=game.name,
        channel_id=channel_id,
        opener_id=guest.member.id,
        seed=_take_seed(work, guest),
        opened_at=work.now,
        format=snapshot.FORMAT,
        terms=snapshot.dump_terms(_terms(work, channel_id, game, table, opening)),
        rules=snapshot.dump_terms(work.rules.of(game.name)),
        dealer_id=dealer.character.id if dealer else None,
        opponent_id=opponent.character.id if opponent else None,
    )
    cast = {each.character.id: each.person for each in (dealer, opponent) if each}
    match = Match(work, row, [], cast)
    match.set_clock(work.rules.lobby_seconds)
    lobby.take_seat(match, guest, 0, opening.stake, opening.luck)
    return match


def _take_seed(work: Work, guest: Guest) -> str:
    seed = guest.member.next_seed or new_seed()
    set_next_seed(work.connection, guest.member, new_seed())
    return seed


def _terms(
    work: Work, channel_id: int, game: AnyGame, table: Table | None, opening: Opening
) -> Terms:
    usual_seats = game.seats[0] if game.is_banked else game.seats[-1]
    seats = usual_seats if opening.seats is None else opening.seats
    if seats not in game.seats:
        raise Refusal(f"{game.title} seats {game.seats[0]}–{game.seats[-1]}.")
    if not 1 <= opening.team_size <= game.largest_team:
        raise Refusal(f"A side in {game.title} has 1–{game.largest_team} players.")
    high = bool(table and table.high)
    house_limit = 0
    if game.is_banked:
        least, most = work.rules.of(game.name).limits(high)
    elif 0 <= opening.stake <= MOST_MINA:
        least = most = opening.stake
        _, house_limit = hours.offer_at(work, channel_id, HOUSE_LIMIT_GAME).limits or (0, 0)
    else:
        raise Refusal(f"{game.title} takes 0–{MOST_MINA:,} mina. A stake of 0 is a friendly game.")
    return Terms(
        seats=seats,
        team_size=opening.team_size,
        min_stake=least,
        max_stake=most,
        high=high,
        house_limit=house_limit,
        variant=opening.variant,
        turn_seconds=work.rules.turn_seconds,
        pace_seconds=float(work.rules.dealer_pace_seconds),
    )


def play_again(work: Work, actor: Actor, number: int) -> Scene:
    """Once for each player. If another of them has opened the rematch, this joins it."""
    old = Match.load(work, number)
    wager = old.wager_of(actor.user.id)
    if wager is None or wager.crowd or wager.character_id is None or not old.is_readable:
        raise Refusal(
            f"Play again is for the players of #{number}. Start your own with `/{old.game.name}`."
        )
    if old.is_open:
        raise Refusal(f"Match #{number} is not over yet.")
    if wager.rematch:
        raise Refusal(
            f"You played again from this board already: that is match #{wager.rematch}. "
            f"Use the newer board, or `/{old.game.name}`."
        )
    character = CHARACTERS.one(work.connection, work.server_id, wager.character_id)
    guest = guest_for(work, actor.user)
    guest.character = guest.character if character.retired else character
    if match := _waiting_rematch(work, old, actor.user):
        lobby.take_seat(
            match, guest, _side_in_rematch(old, wager, match), wager.stake // MINA, None
        )
    else:
        match = _open_rematch(work, actor, old, wager, guest)
    wager.rematch = match.row.number
    WAGERS.put(work.connection, wager)
    return saved(match)


def _waiting_rematch(work: Work, old: Match, user: User) -> Match | None:
    for number in sorted({wager.rematch for wager in old.players if wager.rematch}):
        match = Match.load(work, number)
        is_waiting = match.row.status == Status.LOBBY and match.is_readable
        if is_waiting and (match.wager_of(user.id) or not match.is_full):
            return match
    return None


def _side_in_rematch(old: Match, wager: Wager, rematch: Match) -> int | None:
    """Teams stay together. The rematch's opener is on its first side."""
    if old.terms.team_size == 1:
        return None
    opener = next(each for each in old.players if each.member_id == rematch.row.opener_id)
    return int(wager.seat != opener.seat)


def _open_rematch(work: Work, actor: Actor, old: Match, wager: Wager, guest: Guest) -> Match:
    opening = Opening(
        game=old.game.name,
        stake=wager.stake // MINA,
        seats=old.seats_taken if old.state else old.terms.seats,
        team_size=old.terms.team_size,
        variant=old.terms.variant,
    )
    challenged = None
    if old.opponent and old.opponent.user_id and old.house_seat is None:
        # A challenge stays between the same two, whichever of them renews it.
        opener = old.people[old.players[0].character_id or 0]
        rival = opener if wager.seat == lobby.CHALLENGED_SEAT else old.opponent
        challenged = guest_at(work, rival.member_id) if rival.user_id and rival.member_id else None
    match = _open(work, actor.channel_id, guest, challenged, opening)
    if old.house_seat is not None:
        lobby.seat_house(match)
    return match
