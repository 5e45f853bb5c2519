"""The foot of a board: who staked what, the crowd's pools, and what was paid."""

from collections.abc import Sequence

from bot.engine.matches.view import Place, Scene
from bot.games.game import Outcome
from bot.money import MINA, figure, mina
from bot.text import counted, listed, plain
from bot.ui.boards.board import Board, bold, short

SAMPLE_BET = 10 * MINA


def seats(scene: Scene, board: Board) -> list[str]:
    """The lobby's list of who is in."""
    terms = scene.terms
    assert terms is not None
    if terms.team_size == 1:
        lines = [f"{bold(short(place.person))}{_stakes(place)}" for place in scene.players]
        free = terms.seats - len(scene.players)
        if scene.awaits_opponent:
            return [*lines, f"A seat is kept for {_challenged(scene)}."]
        return [*lines, f"-# {counted(free, 'seat')} free"] if free else lines
    lines = []
    for seat in range(terms.seats):
        names = ", ".join(plain(short(place.person)) for place in scene.at(seat)) or "nobody yet"
        side = f"{board.side_emojis[seat]} {bold(board.side_name(scene, seat))}"
        lines.append(f"{side} ({len(scene.at(seat))} of {terms.team_size}): {names}")
    if scene.awaits_opponent:
        lines.append(f"A seat with {board.side_name(scene, 1)} is kept for {_challenged(scene)}.")
    return lines


def _stakes(place: Place) -> str:
    return f" stakes {mina(place.stake)}" if place.stake else " is in"


def _challenged(scene: Scene) -> str:
    assert scene.opponent is not None
    mention = f" (<@{scene.opponent.user_id}>)" if scene.opponent.user_id else ""
    return bold(short(scene.opponent)) + mention


def stakes(scene: Scene, board: Board) -> list[str]:
    if scene.game.is_banked:
        each = (f"{plain(short(place.person))} {mina(place.stake)}" for place in scene.players)
        return [f"Staked: {' · '.join(each)}"]
    pot = _staked(scene.players)
    teams = seats(scene, board) if scene.terms and scene.terms.team_size > 1 else []
    return teams + ([f"Pot: {mina(pot)}"] if pot else [])


def pools(scene: Scene, board: Board) -> list[str]:
    lines = ["**The crowd** can bet until the first stone"] if scene.takes_bets else []
    if not scene.crowd:
        return lines
    names = [plain(name) for name in board.side_names(scene)]
    backers = [[place for place in scene.crowd if place.seat == seat] for seat in range(len(names))]
    if scene.takes_bets:
        for emoji, name, places in zip(board.side_emojis, names, backers, strict=True):
            lines += _open_pool(f"{emoji} {name}", places, _staked(scene.crowd))
    else:
        sides = zip(names, map(_staked, backers), strict=True)
        backed = listed([f"{figure(pool)} on {name}" for name, pool in sides])
        lines.append(f"-# The crowd has {backed}.")
    if not all(backers):
        lines.append("-# Bets come back unless both sides are backed.")
    return lines


def _staked(places: Sequence[Place]) -> int:
    return sum(place.stake for place in places)


def _open_pool(side: str, backers: list[Place], total: int) -> list[str]:
    pool = _staked(backers)
    lines = [f"{side}: {mina(pool)} from {_backers(backers)}" if pool else f"{side}: no backers"]
    if pool < total:
        would_return = (total + SAMPLE_BET) * SAMPLE_BET // (pool + SAMPLE_BET)
        lines.append(f"-# A bet of {figure(SAMPLE_BET)} would return {figure(would_return)}")
    return lines


def _backers(backers: list[Place]) -> str:
    if len(backers) > 2:
        return counted(len(backers), "backer")
    return " and ".join(plain(short(place.person)) for place in backers)


def payout(place: Place) -> str:
    name = bold(short(place.person))
    if place.result == Outcome.WON:
        line = f"🏆 {name} staked {figure(place.stake)} and wins **{mina(place.returned)}**"
    elif place.result == Outcome.LOST:
        line = f"{name} loses **{mina(place.stake)}**"
    else:
        gets = "ties and gets" if place.result == Outcome.TIED else "gets"
        line = f"{name} {gets} **{mina(place.returned)}** back"
    return line if place.balance_after is None else f"{line} · purse {mina(place.balance_after)}"


def payouts(scene: Scene) -> list[str]:
    """Players, then the crowd with its largest payouts first."""
    lines = [payout(place) for place in scene.players if place.stake]
    if not lines:
        lines.append("A friendly game: nothing was staked between the players.")
    if scene.crowd:
        pool = mina(_staked(scene.crowd))
        lines.append(f"**The crowd** · {pool} from {counted(len(scene.crowd), 'backer')}")
        lines += map(payout, sorted(scene.crowd, key=lambda place: -place.returned))
    return lines
