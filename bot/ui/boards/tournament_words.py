"""A tournament in words: its entrants' names, its terms, its bouts and its prizes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby

from bot.engine.tournaments import pot
from bot.engine.tournaments.view import TournamentView
from bot.games.bracket import FEWEST_ENTRANTS, Bracket, round_of
from bot.money import figure
from bot.text import clip, counted, listed, moment, plain
from bot.ui.boards.height import SMALL
from bot.ui.boards.renaming import shortener
from bot.ui.boards.rounds import rounds_name
from bot.ui.names import NO_BREAK, Namesake, in_brief, named, short

Names = Mapping[int, str]  # by position, and not yet escaped

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_ON_THEIR_OWN_LINES = 4


def numbers(shown: TournamentView) -> dict[int, int]:
    """Each entrant's number in the order of entering, as the draw has it."""
    return {at: number for number, at in enumerate(shown.entrants, 1)}


def cut_names(shown: TournamentView, longest: int) -> dict[int, str]:
    """Names no longer than this, and no two alike. Where no cut will do, one ends in its number."""
    shorten = shortener(shown.entrants.values(), longest)
    names = {at: short(shorten(who)) for at, who in shown.entrants.items()}
    counts = Counter(names.values())
    for at, number in numbers(shown).items():
        if len(name := names[at]) > longest or counts[name] > 1:
            names[at] = f"{clip(name, longest - 3)} {number}"
            if isinstance(name, Namesake):
                names[at] = Namesake.of(names[at], name.user_id)
    return names


def terms(shown: TournamentView) -> str:
    game = "Refereed bouts" if shown.game.has_referee else plain(shown.game.title)
    if shown.bracket is None:
        return f"{SMALL}{game} · {'by post' if shown.by_post else 'live'}"
    return SMALL + game + f" · Pot: {shown.currency.amount(shown.pot)}" * bool(shown.pot)


def invitation(shown: TournamentView) -> list[str]:
    """Who runs it, what it costs and what it would pay."""
    referee = f"{in_brief(shown.referee)} referees" if shown.referee else "the GMs referee"
    officials = f"{SMALL}{in_brief(shown.organiser)} organises"
    fee = f"**{shown.currency.amount(shown.fee)}** to enter" if shown.fee else "**Free** to enter"
    lines = [officials + f", and {referee}" * shown.game.has_referee, fee]
    if not shown.pot:
        return lines
    places = dict(enumerate((1, 2, 3, 3)[: max(len(shown.entrants), 3)]))
    shares = pot.prizes(shown.pot, shown.split, places)
    paid = [f"{MEDALS[places[at]]}{NO_BREAK}{figure(share)}" for at, share in shares.items()]
    added = f", with the organiser's {figure(shown.prize)}" * bool(shown.prize and shown.fee)
    so_far = f"Pot{' so far' * bool(shown.fee)}: **{shown.currency.amount(shown.pot)}**{added}"
    return [*lines, so_far, " ".join(paid) if paid[1:] else "The champion takes it all."]


def awaited(shown: TournamentView) -> str:
    count = len(shown.entrants)
    if shown.can_start:
        what = f"{named(shown.organiser)} to start" + ", or for more" * (count < shown.seats)
    else:
        what = counted(FEWEST_ENTRANTS - count, "more entrant" if count else "entrant")
    lapses = f" Unless started, it lapses {moment(shown.deadline)}." if shown.deadline else ""
    return f"⏳ Waiting for {what}.{lapses}"


def heading(room: int) -> str:
    return rounds_name(room, room // 2).capitalize()


def _bout(bracket: Bracket, bout: int, names: Names) -> str:
    winner, loser = bracket.winner(bout), bracket.loser(bout)
    if winner is not None and loser is not None:
        by_forfeit = " by forfeit" * bracket.is_forfeit(bout)
        return f"**{plain(names[winner])}** beat {plain(names[loser])}{by_forfeit}"
    sides = [side for side in bracket.sides(bout) if side is not None]
    if sides[1:]:
        return " v ".join(plain(names[side]) for side in sides)
    state = "has withdrawn" if sides[0] in bracket.withdrawn else "waits"
    return f"{plain(names[sides[0]])} {state}"


def _by_round(bouts: Iterable[int]) -> list[tuple[int, list[int]]]:
    in_order = sorted(bouts, key=lambda bout: (-round_of(bout), bout))
    return [(room, [*each]) for room, each in groupby(in_order, round_of)]


def rounds(bracket: Bracket, bouts: Iterable[int], names: Names) -> list[str]:
    """These bouts under their rounds, less any that nobody has reached."""
    lines = []
    for room, each in _by_round(it for it in bouts if bracket.sides(it) != (None, None)):
        told = [_bout(bracket, bout, names) for bout in each if not bracket.is_bye(bout)]
        byes = [bracket.winner(bout) for bout in each if bracket.is_bye(bout)]
        if through := [plain(names[who]) for who in byes if who is not None]:
            told.append(f"{'Byes' if through[1:] else 'A bye'} for {listed(through)}")
        lines += [f"**{heading(room)}**", *(SMALL + it for it in _packed(told))]
    return lines


def _packed(parts: list[str]) -> list[str]:
    return [" · ".join(parts)] if len(parts) > _MOST_ON_THEIR_OWN_LINES else parts


def now_playing(bracket: Bracket, names: Names | None) -> list[str]:
    """The open bouts, which are only counted where there are no names."""
    lines = []
    for room, each in _by_round(bracket.to_play):
        called = f"⚔️ **{rounds_name(room, len(each)).capitalize()}**"
        if names is None:
            lines.append(f"{called}: {counted(len(each), 'bout')} open")
        else:
            lines += [f"{called}, open now", *_packed([_bout(bracket, it, names) for it in each])]
    return lines


def prizes(
    shown: TournamentView, bracket: Bracket, names: Names, *, is_brief: bool = False
) -> list[str]:
    """In brief they are bare figures, since the pot above has the currency."""
    amount = figure if is_brief else shown.currency.amount
    return [
        f"{MEDALS[bracket.places[at]]} **{plain(names[at])}** takes {amount(prize)}"
        for at, prize in shown.prizes.items()
        if prize
    ]
