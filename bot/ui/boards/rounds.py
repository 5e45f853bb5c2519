"""What a tournament's rounds and places are called."""

from bot.ui.names import bold

_ROUNDS = {2: "final", 4: "semi-final", 8: "quarter-final"}


def round_name(room: int) -> str:
    """`semi-final`, for the round that has room for four."""
    return _ROUNDS.get(room, f"round of {room}")


def rounds_name(room: int, bouts: int) -> str:
    """`semi-finals`, where several of that round's bouts are meant."""
    return round_name(room) + "s" * (bouts > 1 and room in _ROUNDS)


def bout_title(tournament: str, room: int | None) -> str:
    return f"🏆 {bold(tournament)} · {round_name(room) if room else 'no longer counts'}"
