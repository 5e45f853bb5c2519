"""A tournament in the engine alone, for a test to play through."""

from dataclasses import replace

from bot.engine.core import confirmations, subjects
from bot.engine.matches import lobby, refereeing
from bot.engine.matches.view import view_match
from bot.engine.tournaments import entering, organising, pot, view
from bot.store.records.matches import Status
from bot.store.records.subjects import CLOCK, TOURNAMENT, Subject
from tests.support.inn import GM, SERVER, guest


def played(shown, bouts, *, forfeits=False):
    """The view after this many more bouts, without the time that the engine would take."""
    bracket = shown.bracket
    if forfeits:
        bracket = replace(bracket, withdrawn=[bracket.sides(bracket.to_play[-1])[1]])
    for _ in range(bouts):
        for bout in bracket.to_play[:1]:
            winner = bracket.sides(bout)[bout % 3 == 0]
            bracket = replace(bracket, results={**bracket.results, bout: winner})
    if bracket.champion is None:
        return replace(shown, bracket=bracket)
    prizes = pot.prizes(shown.pot, shown.split, bracket.places)
    return replace(shown, bracket=bracket, status=Status.FINISHED, prizes=prizes)


class Cup:
    """Guest `n` enters in position `n`. With `in_order`, they are drawn in that order too."""

    def __init__(self, inn, number):
        self.inn, self.number = inn, number

    @classmethod
    async def open(cls, inn, entrants=0, game="splendarr", *, organiser=GM, **options):
        request = organising.Request(game, options.pop("name", "The Autumn Cup"), **options)
        cup = cls(inn, await inn.act(organiser, organising.open_tournament, request))
        for position in range(entrants):
            await cup.enter(guest(position))
        return cup

    @classmethod
    async def started(cls, inn, entrants, game="splendarr", *, in_order=True, **options):
        cup = await cls.open(inn, entrants, game, **{"seats": entrants} | options)
        inn.dice.load(*[1] * (entrants - 1) * in_order)
        await inn.act(GM, organising.start, cup.number)
        return cup

    async def enter(self, user):
        await self.inn.act(user, entering.enter, self.number)

    async def shown(self):
        return (await self.inn.read(view.board_of_tournament, self.number)).shown

    async def match(self, bout):
        return await self.inn.read(view_match, (await self.shown()).matches[bout])

    async def begin(self, bout):
        shown, match = await self.shown(), await self.match(bout)
        if shown.game.has_referee:
            return await self.inn.act(
                guest(shown.bracket.sides(bout)[0]), lobby.start, match.number
            )
        for side in shown.bracket.sides(bout):
            match = await self.inn.act(guest(side), lobby.ready, match.number)
        return match

    async def play(self, bout, winner=None):
        """The other side concedes. The upper side wins, unless the test says."""
        sides = (await self.shown()).bracket.sides(bout)
        loser = sides[sides[1] != winner]
        return await self.inn.move(guest(loser), await self.begin(bout), "concede")

    async def rule(self, bout, move, referee=GM):
        match = await self.match(bout)
        return await self.inn.agree(referee, refereeing.RULING, match.number, move)

    async def play_out(self):
        while (shown := await self.shown()).is_open:
            await self.play(shown.bracket.to_play[0])
        return shown

    async def withdraw(self, user):
        outcome = await self.inn.act(user, entering.withdraw, self.number)
        if isinstance(outcome, confirmations.Asked):
            await self.inn.confirm(user, entering.WITHDRAWING, outcome)

    async def cancel(self, user=GM):
        outcome = await self.inn.act(user, organising.cancel, self.number)
        if isinstance(outcome, confirmations.Asked):
            await self.inn.confirm(user, organising.CALLING_OFF, outcome)

    async def run_out(self):
        self.inn.now = (await self.shown()).deadline
        subject = Subject(SERVER, TOURNAMENT, self.number)
        await self.inn.engine.write(SERVER, subjects.wake, subject, CLOCK)

    async def purses(self):
        return await self.inn.mina(*map(guest, (await self.shown()).entrants))
