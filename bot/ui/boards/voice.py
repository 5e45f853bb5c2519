"""What the dealer says on a board: a line for the play, or for something that it has noticed."""

from collections.abc import Iterable, Iterator, Sequence

from bot.engine.matches.view import MatchView, Place
from bot.engine.tables.view import TableView
from bot.games.game import Outcome
from bot.money import MINA
from bot.store.records.matches import Status
from bot.store.records.taverns import Tavern
from bot.ui import tavern_lines
from bot.ui.boards.games import game_board
from bot.ui.boards.games.base import Play
from bot.ui.names import in_brief, named, short
from bot.ui.narration import Narrator, Occasion

# Results running, the latest included. The lines file gives these numbers to hosts, and none can
# look further back than the store's `RESULTS_RECALLED`.
WINNING_STREAK = 3
LOSING_STREAK = 4
BAD_RUN = 3  # the losses after which a win is a turn of luck
_IN_A_WORD = {"winning_streak": "streak", "last_coin": "broke"}  # as a tavern knows them


def of_match(
    match: MatchView, play: Play, narrator: Narrator, next_bets: Sequence[Place] = ()
) -> str:
    board, dealer = game_board(match.game), named(match.dealer)
    if match.dealer.member_id:
        return f"{dealer} {board.dealer_does}."  # a person's character speaks for itself
    section, usual, is_lobby = board.dealers_lines, play.event, match.view is None
    if any(place.is_house for place in match.at(play.about)):
        usual = "house_plays" if match.is_open else "house_won"
    about = short(match.players[0].person) if is_lobby else board.side_name(match, play.about)
    noticed = (it for it in _noticed(match, next_bets) if narrator.gives_way(section, usual, it[0]))
    event, name = next(noticed, (usual, about))
    occasion = Occasion(match.channel_id, match.subject, match.prompt)
    guest = about if is_lobby or usual == play.event else "friend"
    moments = _moments(match, section, usual, guest, next_bets)
    line = _taverns_line(match.tavern, moments, narrator, occasion)
    line = line or narrator.line(section, event, in_brief(name), occasion)
    return f"{dealer}: “{line}”" if line else ""


def of_table(shown: TableView, play: Play, narrator: Narrator) -> str:
    """`play` is that of the table's latest round, if it has one."""
    table, latest = shown.table, shown.latest
    if shown.offer is None or shown.offer.dealer or not shown.is_open:
        return ""  # a person's character speaks for itself
    if latest and not latest.dealer.member_id:
        return of_match(latest, play, narrator, shown.upcoming.players if shown.upcoming else ())
    occasion = Occasion(table.channel_id, table.subject, table.rounds_begun)
    moments = [(event, "friend") for event in ("table.open", "welcome", tavern_lines.ANY)]
    line = _taverns_line(shown.offer.tavern, moments, narrator, occasion)
    line = line or narrator.line(game_board(shown.game).dealers_lines, "open", "friend", occasion)
    return f"{named(shown.house)}: “{line}”"


def _taverns_line(
    tavern: Tavern | None, moments: Iterable[tuple[str, str]], narrator: Narrator, at: Occasion
) -> str:
    """A line for the first of these events that the tavern has written any for."""
    if tavern and tavern.dealer_lines:
        written = tavern_lines.by_event(tavern.dealer_lines)
        for event, name in moments:
            if event in written:
                return narrator.line_from(written[event], in_brief(name), at)
    return ""


def _moments(
    match: MatchView, section: str, usual: str, about: str, next_bets: Sequence[Place]
) -> Iterator[tuple[str, str]]:
    """Each event by which a tavern may know this moment, and whom it is about. Narrowest first."""
    for event, name in _noticed(match, next_bets):
        yield f"table.{event}", name
        if event in _IN_A_WORD:
            yield _IN_A_WORD[event], name
    yield from ((f"{part}.{usual}", about) for part in (section, "table"))
    guests = [place for place in match.players if not place.is_house]
    if match.is_open:
        yield "welcome" if match.status == Status.LOBBY else "playing", about
    for result in (Outcome.WON, Outcome.LOST, Outcome.TIED):
        if match.status == Status.FINISHED and (
            theirs := [p for p in guests if p.result == result]
        ):
            about = game_board(match.game).side_name(match, theirs[0].seat)
            yield result.value, about
            break
    yield tavern_lines.ANY, about


def _noticed(match: MatchView, next_bets: Sequence[Place]) -> Iterator[tuple[str, str]]:
    """Each event that is true of a finished match, and whom it is about. The rarest come first."""
    if match.status != Status.FINISHED:
        return
    # Neither the house nor the forgotten has a user.
    guests = [place for place in match.players if place.person.user_id]
    winners = [place for place in guests if place.result == Outcome.WON]
    losers = [place for place in guests if place.result == Outcome.LOST]
    betting_on = {place.person.user_id for place in next_bets}
    for place in winners:
        if _had_no_more(match, place):
            yield "last_coin_won", short(place.person)
    for place in losers:
        if _had_no_more(match, place) and place.person.user_id not in betting_on:
            yield "last_coin", short(place.person)
    if winners and winners[0].seat == match.comeback:
        yield "comeback", game_board(match.game).side_name(match, winners[0].seat)
    for place in winners:
        if -place.run_before >= BAD_RUN:
            yield "luck_turns", short(place.person)
        elif place.run_before + 1 >= WINNING_STREAK:
            yield "winning_streak", short(place.person)
    if all(place.result != Outcome.WON for place in match.players if not place.is_house):
        for place in losers:
            if 1 - place.run_before >= LOSING_STREAK:
                yield "losing_streak", short(place.person)


def _had_no_more(match: MatchView, place: Place) -> bool:
    """Whether their stake left too little for another. Only a stake puts a purse on a board."""
    if not place.stake or place.balance_after is None or match.stakes is None:
        return False
    least = match.stakes.limits[0] if match.stakes.limits else 1
    return place.balance_after - place.returned < least * MINA
