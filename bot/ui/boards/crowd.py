"""The crowd's bets while a match is open."""

from bot.engine.matches.view import MatchView, Place, staked
from bot.money import MINA, Currency, figure
from bot.text import counted, listed
from bot.ui.boards.games.base import GameBoard
from bot.ui.names import NO_BREAK, in_brief

SAMPLE_BET = 10 * MINA


def pools(match: MatchView, board: GameBoard) -> list[str]:
    lines = [f"-# **The crowd** can bet until {board.bets_close_at}"] if match.takes_bets else []
    if not match.crowd:
        return lines
    names = [in_brief(name) for name in board.side_names(match)]
    backers = [[place for place in match.crowd if place.seat == seat] for seat in range(len(names))]
    backed = [name for name, places in zip(names, backers, strict=True) if places]
    if match.takes_bets:
        for emoji, name, places in zip(board.side_emojis, names, backers, strict=False):
            lines += _open_pool(f"{emoji} {name}", places, staked(match.crowd), match.currency)
        if len(backed) == 1:
            sides_needed = "both sides" if len(backers) == 2 else "two sides or more"
            lines.append(f"-# Bets come back unless {sides_needed} are backed.")
    elif len(backed) == 1:
        lines.append(f"-# The crowd backed only {backed[0]}, so its bets will come back.")
    else:
        lines.append(f"-# The crowd has {listed(_backed_sides(match, board))}.")
    return lines


def pools_in_brief(match: MatchView, board: GameBoard) -> list[str]:
    """Ways to give the crowd's pools on a board with no room to spare: by side, or in all."""
    if not match.crowd:
        return [""]
    in_all = f"{figure(staked(match.crowd))} from {counted(len(match.crowd), 'backer')}"
    return [f"Crowd: {', '.join(_backed_sides(match, board))}", f"Crowd: {in_all}"]


def _backed_sides(match: MatchView, board: GameBoard) -> list[str]:
    return [
        f"{figure(pool)}{NO_BREAK}on{NO_BREAK}{in_brief(name)}"
        for seat, name in enumerate(board.side_names(match))
        if (pool := staked(each for each in match.crowd if each.seat == seat))
    ]


def _open_pool(side: str, backers: list[Place], total: int, currency: Currency) -> list[str]:
    pool = staked(backers)
    backing = f"{currency.amount(pool)} from {_backers(backers)}" if pool else "no backers"
    lines = [f"{side}: {backing}"]
    if pool < total:
        would_return = (total + SAMPLE_BET) * SAMPLE_BET // (pool + SAMPLE_BET)
        lines.append(f"-# A bet of {figure(SAMPLE_BET)} would return {figure(would_return)}")
    return lines


def _backers(backers: list[Place]) -> str:
    if len(backers) > 2:
        return counted(len(backers), "backer")
    return " and ".join(in_brief(place.person) for place in backers)
