"""What a tournament says in its channel."""

from itertools import groupby

from bot.engine.tournaments.news import BoutsCalled, Ending
from bot.engine.tournaments.view import TournamentView
from bot.games.bracket import FINAL, round_of
from bot.store.records.matches import Status
from bot.store.records.people import Person
from bot.store.records.subjects import BoardRow
from bot.ui.boards.rounds import rounds_name
from bot.ui.boards.tournament import told_apart, without_names
from bot.ui.boards.tournament_words import MEDALS
from bot.ui.card import LONGEST_CONTENT, length, link
from bot.ui.names import NO_BREAK, bold, named, with_ping
from bot.wording import say


def _mention(person: Person) -> str:
    return f"<@{person.user_id}>" if person.user_id else ""


def _to_board(board: BoardRow | None, words: str) -> str:
    if board is None:
        return f"{words} below"
    return f"[{words}]({link(board.server_id, board.channel_id, board.message_id)})"


def _sides(shown: TournamentView, bout: int) -> list[Person]:
    assert shown.bracket is not None
    return [shown.entrants[side] for side in shown.bracket.sides(bout) if side is not None]


def _users(people: list[Person]) -> list[int]:
    return [each.user_id for each in people if each.user_id]


def call(news: BoutsCalled, *, names: bool) -> tuple[str, list[int]]:
    """Call each bout's players, and give whom that pings. A long list has mentions alone."""
    shown = (told_apart if names else without_names)(news.tournament)
    referee = [shown.referee] if shown.referee else []
    button = "My bout" if shown.game.has_referee else "Ready"
    if news.are_withheld:
        to_do = f"Press **{button}** on {_to_board(news.board, 'the bracket')}."
    elif shown.game.has_referee:
        to_do = "" if referee else "Press **Begin** on your board."
    else:
        to_do = "Press **Ready** on your board."
    referees = "referees, and opens each from its menu" if news.are_withheld else "referees"
    closing = " ".join([to_do, *(f"{with_ping(each)} {referees}." for each in referee)]).strip()

    def worded(is_brief: bool) -> str:
        lines = []
        for room, each in groupby(news.bouts, round_of):
            bouts = list(each)
            lines.append(f"🏆 {bold(shown.name)}, {rounds_name(room, len(bouts))}:")
            for bout in bouts:
                pair = " v ".join(map(_mention if is_brief else with_ping, _sides(shown, bout)))
                lines.append(pair + ", again after a tie" * (bout in news.replays and not is_brief))
        return "\n".join([*lines, closing])

    text = worded(is_brief=length(worded(is_brief=False)) > LONGEST_CONTENT)
    return text, _users([*(who for it in news.bouts for who in _sides(shown, it)), *referee])


def ending(news: Ending, *, names: bool) -> tuple[str, list[int]]:
    """Name the champion and the prizes, or else say that it is off. Gives whom that pings, too."""
    shown = (told_apart if names else without_names)(news.tournament)
    if shown.status == Status.FINISHED:
        return _flourish(shown), _users([shown.entrants[each] for each in shown.prizes])
    people = [*shown.entrants.values()]
    why = say(shown.remark, shown.currency) if shown.remark else ""
    refund = "Every fee has gone back." * bool(shown.fee)
    parts = [f"🏆 {bold(shown.name)} is off.", why, refund, *map(_mention, people)]
    return " ".join(filter(None, parts)), _users(people)


def _flourish(shown: TournamentView) -> str:
    bracket = shown.bracket
    assert bracket is not None and bracket.champion is not None
    runner_up = bracket.loser(FINAL)
    assert runner_up is not None
    champion, beaten = shown.entrants[bracket.champion], named(shown.entrants[runner_up])
    how = f"{beaten} has withdrawn from" if bracket.is_forfeit(FINAL) else f"{beaten} falls in"
    lines = [
        f"## 🏆 {named(champion)} is champion of {shown.title}!",
        f"{how} the final, and the last of {len(shown.entrants)} stands alone. Raise a glass!",
    ]
    for position, prize in shown.prizes.items():
        takes = f" takes {shown.currency.amount(prize).replace(' ', NO_BREAK, 1)}" * bool(prize)
        lines.append(
            f"{MEDALS[bracket.places[position]]} {with_ping(shown.entrants[position])}{takes}"
        )
    return "\n".join(lines)
