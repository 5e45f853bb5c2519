"""Nobody loses winnings or gains a second purse, unless the GM pressed a choice that said so."""

import random
import string
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import pytest

from bot.engine.admin import books
from bot.engine.core.transaction import User
from bot.engine.economy import payments
from bot.engine.moving_in import cast
from bot.engine.people import characters
from bot.errors import Refusal
from bot.rosters.export import character_in
from bot.rosters.reading import read_roster
from bot.rosters.roster import Row
from tests.support.inn import GM, SERVER, guest
from tests.support.rosters import answer, confirm, previewed

USERS = [guest(number) for number in range(3)]
PLAYERS = ["ann", "bo", "cy", ""]


@dataclass
class Line:
    """A line of the GM's sheet, and the truth about it."""

    name: str
    player: str
    user: User | None
    amount: int
    character_id: int | None = None
    imported: int | None = None  # its amount at the last import
    is_disguised: bool = False  # since then. Twice over, nobody could know it.


class Run:
    def __init__(self, inn, seed):
        self.inn, self.chance, self.tally = inn, random.Random(seed), Counter()
        self.sheet, self.played, self.old_export = [], set(), None

    def name(self):
        return "".join(self.chance.sample(string.ascii_lowercase, 8)).title()

    def amount(self):
        return self.chance.randrange(1, 900) * 100

    async def cast(self):
        rows = await self.inn.sql(
            """SELECT c.id, c.name, m.user_id, coalesce(a.balance, 0) FROM characters c
            JOIN members m ON m.id = c.member_id LEFT JOIN accounts a ON a.name = 'purse:' || c.id
            WHERE NOT c.retired ORDER BY c.id"""
        )
        return {number: rest for number, *rest in rows}

    async def balances(self):
        return {number: balance for number, (_, _, balance) in (await self.cast()).items()}

    def edit(self):
        pick = self.chance.choice
        if len(self.sheet) < 4 or self.chance.random() < 0.1:
            self.sheet.append(Line(self.name(), pick(PLAYERS), pick([*USERS, None]), self.amount()))
        line = pick(self.sheet)
        if line.is_disguised or self.chance.random() < 0.5:
            line.amount = self.amount()
            return
        slip = line.name[:3] + line.name[4] + line.name[3] + line.name[5:]
        edits = {"name": [slip, self.name()], "player": PLAYERS, "user": [*USERS, None]}
        field = pick([*edits])
        setattr(line, field, pick(edits[field]))
        line.is_disguised = True

    async def play(self):
        everybody, pick = await self.cast(), self.chance.choice
        number = pick([*everybody])
        name, user_id, _ = everybody[number]
        user = next((each for each in USERS if each.id == user_id), None)
        with suppress(Refusal):
            if user is None:
                await self.inn.act(GM, cast.give, name, pick(USERS))
            elif self.chance.random() < 0.3:
                await self.inn.act(user, characters.rename, self.name(), name)
            else:
                change = pick([payments.grant, payments.take])
                await self.inn.act(GM, change, user, self.chance.randint(1, 99), name, None)
                self.played.add(number)

    async def answer_all(self, rows, truth):
        """Gives the preview that has a Confirm, and what the GM pressed for each row."""
        asked, pressed = await previewed(self.inn, rows), {}
        while (plan := asked.plan).has_questions:
            if plan.lookalikes:
                which, chosen = len(plan.lookalikes), plan.lookalikes[-1:]
                is_right = truth[chosen[0].row.place] == chosen[0].known.character_id
                given = "same" if is_right else "new"
            else:
                which, given = self.chance.randrange(2), self.chance.choice(["set", "add", "leave"])
                chosen = plan.undecided[: which or None]
            pressed |= {each.row.place: given for each in chosen}
            self.tally[given] += 1
            asked = await answer(self.inn, asked, given, which)
        return asked, pressed

    async def bring_in(self, rows, truth, earlier):
        before = await self.balances()
        asked, pressed = await self.answer_all(rows, truth)
        entry = await confirm(self.inn, asked)
        after, expected = await self.balances(), dict(before)
        newcomers = 0
        for row in rows:
            number, last, given = truth[row.place], earlier.get(row.place), pressed.get(row.place)
            if number is None or given == "new":
                newcomers += 1
            elif given == "add":
                expected[number] = max(0, before[number] + row.amount - last)
            elif given == "set" or (
                number not in self.played if last is None else before[number] == last
            ):
                expected[number] = row.amount
        assert {number: after[number] for number in before} == expected
        assert len(after) == len(before) + newcomers
        return None if newcomers else entry

    async def import_sheet(self):
        lines = {f"row {number}": line for number, line in enumerate(self.sheet, 2)}
        rows = [
            Row(place, line.user and line.user.id, line.name, line.amount, line.player)
            for place, line in lines.items()
        ]
        truth = {place: line.character_id for place, line in lines.items()}
        earlier = {place: line.imported for place, line in lines.items()}
        entry = await self.bring_in(rows, truth, earlier)
        again = (await previewed(self.inn, rows)).plan
        assert not (again.has_questions or again.changes)
        if entry and self.chance.random() < 0.2:
            await self.inn.undo(entry)
            return
        for change in again.unchanged:
            line = lines[change.row.place]
            line.character_id, line.imported = change.character_id, line.amount
            line.is_disguised = False

    async def import_export(self):
        """Import the export from last time, with one amount changed."""
        balances, _ = await self.inn.engine.scan(SERVER, books.export_files)
        rows, self.old_export = self.old_export, read_roster(balances.data, SERVER).rows
        if rows:
            rows[0] = rows[0]._replace(amount=self.amount())
            truth = {row.place: character_in(SERVER, row.purse_id) for row in rows}
            await self.bring_in(rows, truth, {})


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))]
)
async def test_only_the_gms_choice_takes_winnings_or_makes_a_second_purse(inn, seed):
    run = Run(inn, seed)
    for turn in range(12):
        for _ in range(4):
            run.edit()
        await run.import_sheet()
        for _ in range(3):
            await run.play()
        if turn % 4 == 3:
            await run.import_export()
    assert run.tally["same"] and run.tally.keys() & {"set", "add", "leave"}
    await inn.check_books()
