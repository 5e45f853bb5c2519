"""The Splendarr board. It explains each draw, so that a first-timer learns by watching."""

from functools import partial

from bot.engine.matches.view import MatchView
from bot.games import splendarr
from bot.games.splendarr import BARS, ROUNDS, STONES_DRAWN, WINS_NEEDED, Draw, SplendarrRules, View
from bot.text import counted
from bot.ui.boards.games import shared_rules
from bot.ui.boards.games.base import GameBoard, Play, picture_key
from bot.ui.names import bold
from bot.ui.pictures import splendarr as picture

# Black and white emoji each vanish on one of Discord's themes. A rock is grey; ○ is text.
_STONES = {"black": "🪨", "red": "🔺", "white": "⭐"}
_ROUND_TO_COME = "○"
_LABELS = {"stones": "All the stones", "stone": "One stone", "toss": "Toss the bars"}
_MOST_TOSSES_SHOWN = 4
_FIRST_HINT = (
    "-# Lay a sword for each enemy you expect in seven stones. The rest are hammers: if both "
    "survive, more wins."
)
_TEAM_HINT = "One press lays for your side."


def _split(swords: int) -> str:
    return f"{counted(swords, 'sword')}, {counted(BARS - swords, 'hammer')}"


def _bars(view: View, draw: Draw, seat: int, side: str) -> str:
    swords = draw.swords[seat]
    if draw.tosses:  # the picture shows the bars as they fell
        line = f"{side} laid {counted(swords, 'sword')}, tossed {draw.tosses[-1][seat]}"
    else:
        line = f"{side} had {_split(swords)}" if view.draw_is_past else f"{side}: {_split(swords)}"
    return f"-# {line}" if view.draw_is_past else line


def _enemies(count: int) -> str:
    return "1 enemy" if count == 1 else f"{count or 'no'} enemies"


def _stones(draw: Draw, black_stones: str) -> str:
    black = counted(draw.stones.count("black"), black_stones.removesuffix("s"))
    white = ", the white stone" if "white" in draw.stones else ""
    return f"{_enemies(draw.red)}, {black}{white}"


def _tosses(draw: Draw) -> str:
    latest = draw.tosses[-_MOST_TOSSES_SHOWN:]
    shown = ", then ".join(f"{first}–{second}" for first, second in latest)
    return f"… {shown} in swords" if len(draw.tosses) > _MOST_TOSSES_SHOWN else f"{shown} in swords"


def _explain(draw: Draw, names: list[str], rounds_won: int) -> tuple[str, int, str]:
    """The event, the side that it favours, and why the draw went as it did."""
    if draw.verdict is None:
        if to_come := STONES_DRAWN - len(draw.stones):
            return draw.stones[-1], 0, f"{counted(to_come, 'stone')} to come."
        if draw.tosses:
            return "tied_toss", 0, f"The toss fell {_tosses(draw)}: a tie, so toss again."
        return "white", 0, "The white stone sets all else aside: both sides toss their bars."
    winner, reason = draw.verdict
    enemies = _enemies(draw.red)
    if winner is None:
        why = (
            f"Neither side had the swords for {enemies}"
            if reason == "both_fell"
            else f"Both survived {enemies}, with {counted(BARS - draw.swords[0], 'hammer')} each"
        )
        return reason, 0, f"{why}, so round {rounds_won + 1} is replayed."
    victor, loser = bold(names[winner]), bold(names[1 - winner])
    won_with, lost_with = draw.swords[winner], draw.swords[1 - winner]
    why = {
        "toss": f"The white stone called for a toss, which fell {_tosses(draw)}",
        "fell": f"{loser} fell, with {counted(lost_with, 'sword')} against {enemies}",
        "hammers": f"Both survived {enemies}, and {counted(BARS - won_with, 'hammer')} "
        f"beat {BARS - lost_with}",
    }[reason]
    return reason, winner, f"{why}, so {victor} takes round {rounds_won}."


def _told(match: MatchView, draw: Draw, sides: list[str]) -> list[str]:
    """A draw in words. Once play has gone on, it is headed as the last, and its bars are small."""
    view: View = match.view
    stones = "".join(_STONES[stone] for stone in draw.stones)
    return [
        f"**Last draw** {stones}" if view.draw_is_past else stones,
        f"-# {_stones(draw, match.rules.black_stones)}",
        *(_bars(view, draw, seat, side) for seat, side in enumerate(sides)),
    ]


def _laying(match: MatchView, names: list[str]) -> list[str]:
    view: View = match.view
    this_round = f"**Round {len(view.winners) + 1} of {ROUNDS}**"
    ready = [bold(name) for name, is_ready in zip(names, view.ready, strict=True) if is_ready]
    if all(view.ready):
        return [f"{this_round} · both sides are ready"]
    line = f"{this_round} · {ready[0]} is ready" if ready else f"{this_round} · lay your bars"
    if view.draw is None:
        in_teams = len(match.players) > len(names)
        return [line, f"{_FIRST_HINT} {_TEAM_HINT}" if in_teams else _FIRST_HINT]
    for seat, name in enumerate(names):
        if view.winners.count(seat) >= WINS_NEEDED:
            return [line, f"-# {bold(name)} cannot be caught. Play on, or Play it out."]
    return [line]


def _result(view: View, winner: int, names: list[str]) -> str:
    if view.conceded is not None:
        return f"{bold(names[view.conceded])} concedes."
    return f"The race ends {view.winners.count(winner)}–{view.winners.count(1 - winner)}."


class SplendarrBoard(GameBoard):
    emoji = "⚒️"
    colour = 0xE0962E
    summary = "The dwarves' race to the treasure: secret swords and hammers, and a crowd that bets."
    secret_label = "My bars"
    side_emojis = ("🔶", "🟢")
    bets_close_at = "the first stone"

    def label(self, move: str) -> str:
        return _LABELS.get(move) or counted(int(move), "sword")

    def dealers_task(self, move: str) -> str:
        return "toss the bars" if move == "toss" else "draw"

    def team_name(self, seat: int) -> str:
        return picture.SIDES[seat]

    def secret(self, view: View) -> str:
        if view.own_swords is None:
            return "Your side has not laid its bars yet. Press a number of swords on the board."
        return f"Your side laid **{_split(view.own_swords)}**."

    def describe(self, match: MatchView) -> Play:
        view: View = match.view
        names, draw = self.side_names(match), view.draw
        sides = [f"{self.side_emojis[seat]} {bold(name)}" for seat, name in enumerate(names)]
        lines = []
        if draw:
            event, favoured, sentence = _explain(draw, names, len(view.winners))
            pictured = [self._score(match), *_told(match, draw, sides)]
            alt_text = "Rounds won, then the stones and bars."
            # With no verdict, the sentence says what comes next, and at the end nothing does.
            if match.is_open or (draw.verdict and view.conceded is None):
                lines.append(f"-# {sentence}" if draw.verdict else sentence)
        else:
            event, favoured, pictured = "lay", 0, [" vs ".join(sides)]
            alt_text = "Two rows of seven bars, face down."
        spare = [*lines] if len(view.winners) >= WINS_NEEDED else []  # by now the rules are known
        if view.winner is not None:
            event, favoured = "won" if view.conceded is None else "conceded", view.winner
            lines.append(_result(view, view.winner, names))
        elif match.is_open and (draw is None or draw.verdict):
            event = "ready" if all(view.ready) else event
            lines += _laying(match, names)
        drawing, key = partial(picture.draw, view, names), picture_key(names, picture.SIDES)
        return Play(lines, event, favoured, drawing, alt_text, pictured, key, spare)

    def _score(self, match: MatchView) -> str:
        view: View = match.view
        marks = [self.side_emojis[side] for side in view.winners]
        if match.is_open:
            marks += [_ROUND_TO_COME for _ in range(len(view.winners), ROUNDS)]
        score = f"{''.join(marks)} **{view.winners.count(0)}–{view.winners.count(1)}**".lstrip()
        return f"{score} · {counted(view.replays, 'replay')}" if view.replays else score

    def how_to_play(self, rules: SplendarrRules) -> str:
        end = (
            "The first side to take four rounds wins the pot."
            if rules.stop_when_decided
            else "All seven rounds are played, and the side that takes most wins the pot."
        )
        return (
            f"{end}\n"
            "- Secretly lay seven bars: some **swords**, the rest **hammers**.\n"
            f"- Seven stones are drawn, from 9 black ({rules.black_stones}), 9 red (**enemies**) "
            "and 1 white.\n"
            "- Fewer swords than enemies, and you fall. If neither side falls, more hammers wins.\n"
            "- If both fall, or tie, lay again.\n"
            "- The **white stone** overrides all: the bars are tossed, and more swords wins."
        )

    def fine_print(self, rules: SplendarrRules) -> str:
        when_away = f"your last bars are laid again ({splendarr.FIRST_IDLE_SWORDS} swords at first)"
        return (
            "- A side is one to four players. All stake the same, and the winners share the pot "
            f"equally. {shared_rules.alone(self.game)}\n"
            "- One press lays the bars for the whole side, and is final. Only your side can look, "
            "with **My bars**.\n"
            "- Each draw is from a full bag. A replay is not one of the seven rounds. A tied toss "
            "is tossed again.\n"
            "- A side can **Concede** if all agree, unless it has four wins. Once one has, "
            "either can press "
            "**Play it out**, and the bot plays the rounds that are left.\n"
            f"{shared_rules.clock(when_away)}\n"
            "- **The crowd** can back a side from when both are full until the first stone.\n"
            f"{shared_rules.CROWD}\n{shared_rules.EVERY_MATCH}"
        )

    def odds(self) -> str:
        white, tied = splendarr.WHITE_CHANCE, splendarr.TIED_TOSS_CHANCE
        return (
            f"The white stone comes in {white.numerator} draws of {white.denominator}, and "
            f"{tied.numerator} tosses in {tied.denominator} tie."
        )
