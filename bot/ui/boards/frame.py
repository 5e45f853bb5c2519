"""Putting a board together: heading, dealer, play, money, clock and buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.matches.seating import Action
from bot.engine.matches.view import MatchView
from bot.facts import Fact
from bot.games.game import DEALER, Outcome
from bot.store.records.matches import Status
from bot.store.records.people import Person
from bot.text import counted, listed, moment
from bot.ui.boards import controls, ending, stakes, voice
from bot.ui.boards.crowd import pools, pools_in_brief
from bot.ui.boards.ending import UNPLAYED
from bot.ui.boards.games import game_board
from bot.ui.boards.games.base import GameBoard, Play
from bot.ui.boards.layout import Layout, fitted, joined
from bot.ui.boards.payouts import ways_to_list
from bot.ui.boards.renaming import people_in, shortener, told_apart, with_people, without_names
from bot.ui.boards.rounds import bout_title
from bot.ui.boards.seats import rosters, seats
from bot.ui.card import GREY, Card
from bot.ui.names import bold, in_brief, named, short
from bot.ui.narration import Narrator
from bot.wording import say

_MOST_NAMED_ON_TURN = 3  # where it is everybody's turn


def render(
    match: MatchView, narrator: Narrator, *, pictures: bool = True, names: bool = True
) -> Card:
    """Build a match's board. It draws, so call it off the event loop."""
    match = told_apart(match) if names else without_names(match)
    board = game_board(match.game)
    play = play_of(match, board)
    is_struck_out = match.status in UNPLAYED
    picture = play.picture() if pictures and play.picture and not is_struck_out else None
    said = voice.of_match(match, play, narrator)

    def lay_out(longest_name: int) -> Layout:
        shown = with_people(match, shortener(people_in(match), longest_name))
        return Layout(
            colour=GREY if is_struck_out else board.colour,
            headline=ending.headline(match),
            top_row=ending.buttons(match),
            header=[f"### {board.emoji} {match.title}", caption_of(match), _terms(shown)],
            voice=said,
            dealer=match.dealer if pictures else None,
            play=play if shown is match else play_of(shown, board),
            picture=picture,
            featured=_featured(match) if pictures else None,
            money=_money(shown, board),
            clock=status_of(shown, board),
            rows=controls.rows(shown, board),
        )

    return fitted(lay_out, f"{match.game.family}.png")


def play_of(match: MatchView, board: GameBoard) -> Play:
    if match.status == Status.LOBBY and match.terms:
        event = "full" if match.is_full else "lobby"
        return Play(seats(match, board), "bout" if match.billing else event)
    play = board.describe(match) if match.view else Play([])
    return replace(play, event="called_off", about=0) if match.status in UNPLAYED else play


def caption_of(match: MatchView) -> str:
    if match.billing:
        return bout_title(*match.billing)
    return f"“{bold(match.caption)}”" if match.caption else ""


def _terms(match: MatchView) -> str:
    if match.stakes is None or match.billing:
        return ""
    bank = f" · {in_brief(match.bank.person)} banks" if match.bank else ""
    return f"-# {stakes.in_brief(match.stakes, match.currency)}{bank}{stakes.pot(match)}"


def _featured(match: MatchView) -> Person:
    """Whose portrait to show: the guest on turn, or the winner, or else the opener."""
    guests = [place for place in match.players if not place.is_house]
    chosen = [p for p in guests if p.seat in match.on_turn or p.result == Outcome.WON]
    return (chosen or guests)[0].person


def _money(match: MatchView, board: GameBoard) -> list[list[str]]:
    """Ways to word the stakes, pools or payouts, from the fullest to the briefest."""
    if match.status in (Status.FINISHED, Status.CANCELLED):
        return ways_to_list(match)
    if not match.is_open or match.terms is None:
        return [[]]
    if match.view is None:
        fullest = pools(match, board)
        return [fullest, fullest, *([line] for line in pools_in_brief(match, board))]
    teams = rosters(match, board) if match.terms.team_size > 1 else []
    staked = stakes.down(match)
    fullest = [*teams, *staked, *pools(match, board)]
    # The briefer ways tell the crowd less, so they are kept back for the last resort.
    crowd = pools_in_brief(match, board)
    briefer = ([" ".join(teams), *staked, line] for line in crowd)
    return [fullest, fullest, *briefer, [*staked, crowd[-1]]]


def remark_of(match: MatchView) -> str:
    if match.opponent and match.remark == Fact("challenge_declined"):  # which stores no name
        return f"The challenge was declined by {named(match.opponent)}."
    return say(match.remark, match.currency) if match.remark else ""


def ending_of(match: MatchView) -> str:
    """Say that a match was voided or called off, and why. Empty for any other."""
    return f"**{UNPLAYED[match.status]}.** {remark_of(match)}" if match.status in UNPLAYED else ""


def status_of(match: MatchView, board: GameBoard) -> str:
    remark = remark_of(match)
    if match.status in UNPLAYED:
        return remark
    if match.deadline is None:
        return _absences(match, board)
    until = moment(match.deadline)
    if match.terms and (waiting := board.waiting_for(match, until)):
        return joined([remark, f"⏳ {waiting}"])
    if match.status == Status.LOBBY and Action.READY in match.actions:
        unready = [place.seat for place in match.players if place.person.user_id in match.awaited]
        return f"⏳ {_names(match, board, unready)} to press **Ready**. It begins anyway {until}."
    if match.status == Status.LOBBY and match.terms:
        return joined([remark, f"⏳ {_lobby_awaits(match)} The lobby closes {until}."])
    if match.terms is None:
        return f"This match is damaged. Every stake comes back {until}."
    people = [seat for seat in match.on_turn if seat in match.moves and seat not in match.away]
    to_do = board.dealers_task(match.moves[DEALER][0]) if people == [DEALER] else "play"
    is_everybody = _MOST_NAMED_ON_TURN < len(people) == len(match.players)
    who = "Everybody" if is_everybody else _names(match, board, people)
    turn = f"{who} to {to_do}. Time runs out {until}."
    if match.is_held:
        turn = held(match.dealer, until)
    return joined([f"⏳ {turn}" if people else "⏳ The dealer plays…", _absences(match, board)])


def held(dealer: Person, until: str) -> str:
    return f"{named(dealer)} is writing. Time runs out {until}."


def _lobby_awaits(match: MatchView) -> str:
    terms, opener = match.terms, named(match.players[0].person)
    assert terms is not None
    if match.opponent and match.awaits_opponent:
        return f"Waiting for {named(match.opponent)} to join or decline."
    if Action.START in match.actions:
        return f"Waiting for {opener} to start{'' if match.is_full else ', or for more guests'}."
    needed = terms.seats * terms.team_size if terms.team_size > 1 else match.game.seats[0]
    return f"Waiting for {counted(needed - len(match.players), 'more guest')}."


def _names(match: MatchView, board: GameBoard, seats: Sequence[int]) -> str:
    sides = [short(match.dealer) if s == DEALER else board.side_name(match, s) for s in seats]
    return listed([bold(side) for side in sides])


def _absences(match: MatchView, board: GameBoard) -> str:
    """Say whom the bot moved for, so that nobody wonders who pressed their button."""
    lines = []
    if late := [seat for seat in match.timed_out if seat not in match.away]:
        lines.append(f"-# Time ran out for {_names(match, board, late)}, so the bot moved.")
    if match.away:
        away = _names(match, board, match.away)
        lines.append(f"-# Away: {away}. The bot plays for them meanwhile.")
    return joined(lines)
