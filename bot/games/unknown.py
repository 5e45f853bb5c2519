"""A game that a database names and this version does not have. Its matches can be refunded."""

from bot.games.game import Game, Options, Roll, Rules, Setup


class UnknownGame(Game[Rules, Options, None, None]):
    has_tables = False

    def __init__(self, name: str) -> None:
        self.name = name

    def start(self, rules: Rules, options: Options, setup: Setup) -> None: ...

    def moves(self, state: None, seat: int) -> tuple[str, ...]:
        return ()

    def play(self, state: None, seat: int, move: str, roll: Roll) -> None: ...

    def view(self, state: None, seat: int | None) -> None: ...

    def outcomes(self, state: None) -> None: ...
