"""Seeded play on the real engine, clocks and publisher, with everything going wrong around them.

python -m tests.support.simulation --seed 1 --steps 1000000
"""

import argparse
import asyncio
import itertools
import logging
import random
import tempfile
from collections import Counter
from contextlib import nullcontext, suppress
from pathlib import Path
from unittest.mock import AsyncMock

from bot.engine import confirmations
from bot.engine.admin import cast, claims, corrections, imports, privacy, retiring, settings
from bot.engine.economy import payments
from bot.engine.matches import create, crowd, lobby, moves, refereeing, rematch
from bot.engine.people import characters, limits
from bot.engine.scheduler import Scheduler
from bot.engine.tables import betting, opening, staff
from bot.engine.tables.view import TableView
from bot.errors import Refusal, Repeated
from bot.facts import Fact
from bot.games import GAMES, table_games
from bot.games.game import CONCEDE, DEALER
from bot.rosters.roster import Roster, Row
from bot.store.queries.subjects import boards_behind, every_timer
from bot.store.scope import NO_SERVER
from bot.store.shards import Shard
from bot.ui.delivery.publisher import Publisher
from tests.support.databases import fresh_database
from tests.support.dice import seeded_secrets
from tests.support.games import every_option
from tests.support.inn import GM, SERVER, Inn, guest
from tests.support.time import SteppedTime

SERVERS = [SERVER + number for number in range(3)]
USERS = {user.id: user for user in map(guest, range(25))}
SHEET_NAMES = ["Ylva", "Hob", "Hilda", "Guest 1", "Guest 2"]
RULES = {
    "craps.payout": ["1.5", "2.5", "1.33"],
    "craps.point_rolls": ["1", "3"],
    "blackjack.payout": ["1.5", "2.5"],
    "blackjack.ties": ["push", "dealer"],
    "blackjack.dealer_shows": ["both", "one"],
    "splendarr.stop_when_decided": ["true", "false"],
    "dealer_pace_seconds": ["0", "2"],
    "turn_seconds": ["300", "900"],
    "stipend_mina": ["20"],
    "pace": ["live", "live", "posts"],
    "post_turn_seconds": ["600"],
    "wager_seconds": ["900", "5000"],
}
# Each of these finds a row only if something is wrong. They share no code with the engine.
FAULTS = {
    "a character was paid other than their wager says": """
        SELECT server_id, match_number, account FROM (
            SELECT server_id, match_number, 'purse:' || character_id AS account,
                returned - stake AS net
            FROM wagers WHERE character_id IS NOT NULL
            UNION ALL SELECT server_id, match_number, target, -amount FROM transfers
            WHERE match_number IS NOT NULL AND target LIKE 'purse%' AND reason <> 'void'
            UNION ALL SELECT server_id, match_number, source, amount FROM transfers
            WHERE match_number IS NOT NULL AND source LIKE 'purse%' AND reason <> 'void'
        ) AS flows GROUP BY 1, 2, 3 HAVING sum(net) <> 0""",
    "the leaderboard has drifted": """
        SELECT server_id, character_id FROM (
            SELECT server_id, character_id, net FROM standings WHERE game = '*'
            UNION ALL SELECT server_id, character_id, stake - returned FROM wagers
            WHERE character_id IS NOT NULL AND settled_at IS NOT NULL AND NOT voided
                AND role <> 'bank' AND (server_id, character_id) IN (
                    SELECT c.server_id, c.id FROM characters c JOIN members m
                    ON (m.server_id, m.id) = (c.server_id, c.member_id) WHERE user_id IS NOT NULL)
        ) AS nets GROUP BY 1, 2 HAVING sum(net) <> 0""",
    "a member plays a character who is retired or another's": """
        SELECT c.server_id, c.id FROM (
            SELECT server_id, id AS member_id, active_character_id AS character_id FROM members
            WHERE user_id IS NOT NULL
            UNION ALL SELECT server_id, member_id, character_id FROM kept_characters
            UNION ALL SELECT server_id, member_id, character_id FROM wagers WHERE settled_at IS NULL
        ) AS plays JOIN characters c ON (c.server_id, c.id) = (plays.server_id, character_id)
        WHERE retired OR c.member_id <> plays.member_id""",
    "a character in play is neither a member's nor unclaimed, or is both": """
        SELECT c.server_id, c.id FROM characters c
        JOIN members m ON (m.server_id, m.id) = (c.server_id, c.member_id)
        WHERE NOT retired AND (user_id IS NULL) <> ((c.server_id, c.id) IN (
            SELECT server_id, character_id FROM sheet_rows WHERE claimed_by IS NULL))""",
    "a retired character holds mina": """
        SELECT c.server_id, c.id FROM characters c
        JOIN accounts a ON (a.server_id, a.character_id) = (c.server_id, c.id)
        WHERE retired AND balance <> 0""",
    "a member has two places in a match": """
        SELECT server_id, match_number FROM wagers WHERE member_id IS NOT NULL
        GROUP BY server_id, match_number, member_id HAVING count(*) > 1""",
}


def check_payouts(match):
    """What the rules say that a closed match should have returned."""
    if match.status == "cancelled":
        assert all(place.returned == place.stake for place in match.players + match.crowd), match
    elif match.status == "finished" and match.game.wagering == "banked":
        times = {"won": match.rules.payout, "tied": 1, "lost": 0}
        assert all(
            place.returned == place.stake * times[place.result] for place in match.players
        ), match
        if match.bank:
            assert sum(each.returned - each.stake for each in (*match.players, match.bank)) == 0
    elif match.status == "finished":
        for pool in (match.players, match.crowd):
            assert sum(place.returned - place.stake for place in pool) == 0, match
            assert all(place.returned == 0 for place in pool if place.result == "lost"), match


def rule(transaction, actor, number, move):
    asked = confirmations.ask(transaction, actor, refereeing.RULING, number, move)
    match = confirmations.confirm(transaction, actor, refereeing.RULING, asked.preview.id)
    assert actor.user.id not in [place.person.user_id for place in match.players + match.crowd]


class FlakySender:
    """Stands in for Discord, and fails some edits."""

    def __init__(self, seed):
        self.shown, self.seed, self.attempts, self.is_flaky = {}, seed, Counter(), True
        self.failures = 0
        self.pings, self._ping_ids = set(), itertools.count(10**9)

    async def deliver(self, board, message_id, _reply):
        subject, version = board.subject, board.row.version
        self.attempts[subject] += 1
        chance = random.Random(f"{self.seed} {subject} {self.attempts[subject]}")
        if self.is_flaky and chance.random() < 0.1:
            self.failures += 1
            raise ConnectionResetError
        assert version >= self.shown.get(subject, 0), "a board went backwards"
        self.shown[subject] = version
        return message_id or subject.number

    async def post(self, *_):
        return 1

    try_post = try_reword = room_in = post

    def turn(self, *_):
        return nullcontext()

    def has_token(self, *_):
        return False

    went_by_token = has_token

    async def say(self, _channel_id, text, _users):
        ping_id = next(self._ping_ids)
        if text.startswith("<@"):  # or else it is a line of the scene, which stays
            self.pings.add(ping_id)
        return ping_id

    async def try_delete(self, _channel_id, message_id):
        self.pings.discard(message_id)
        return True


class Simulation:
    def __init__(self, inn, seed):
        self.inn, self.engine, self.seed = inn, inn.engine, seed
        self.chance = random.Random(seed)
        self.sender = FlakySender(seed)
        self.open, self.closed, self.old_presses, self.tables = {}, [], [], {}
        self.tally = Counter()

    async def run(self, steps):
        weights = {
            self.start_match: 14,
            self.take_part: 55,
            self.walk_up: 18,
            self.work: 3,
            self.press_again: 6,
            self.pass_time: 5,
            self.move_mina: 9,
            self.rule: 3,
            self.correction: 2,
            self.look_after: 1,
            self.move_in: 2,
            self.recast: 2,
            self.be_forgotten: 0.2,
            self.crowd_in: 2,
        }
        await self.boot()
        try:
            for step in range(1, steps + 1):
                await self.chance.choices(list(weights), list(weights.values()))[0]()
                await self.time.settle()
                if self.chance.random() < 0.003:
                    await self.restart()
                if step % max(200, steps // 50) == 0:
                    await self.check()
            await self.close_the_tavern()
        except BaseException as error:
            error.add_note(
                f"Replay: python -m tests.support.simulation --seed {self.seed} --steps {steps}"
            )
            raise
        finally:
            await self.time.background.close()
        return self.tally + Counter({"failed edits": self.sender.failures})

    async def boot(self):
        self.time = SteppedTime(self.inn)
        background = self.time.background
        self.engine.listeners[:] = [self.see]
        publisher = Publisher(self.engine, background, self.sender, self.sender)
        self.scheduler = Scheduler(self.engine, background)
        behind = await self.scheduler.resume(Shard())
        background.spawn(publisher.catch_up(behind.by_a_move + behind.by_the_clock))
        await self.time.settle()

    async def restart(self):
        self.tally["restarts"] += 1
        if self.chance.random() < 0.5:  # or else it is a crash
            await self.scheduler.stop()
        await self.time.background.close()
        await self.engine.close()
        self.inn.now += self.chance.choice([1, 5000])
        await self.engine.open(self.inn.address)
        await self.boot()

    async def pass_time(self, seconds=None):
        seconds = seconds or self.chance.choice([2, 2, 10, 60, 301])
        self.tally["alarms"] += await self.time.advance(seconds)

    def see(self, changes):
        self.tally["shifts"] += len(changes.notices)
        for board in changes.boards.values():
            shown = board.shown
            if not isinstance(shown, TableView):
                self.see_match(shown)
                continue
            self.tables[board.subject] = shown
            if shown.table.closed:
                del self.tables[board.subject]
            if shown.latest:
                self.see_match(shown.latest)

    def see_match(self, match):
        if match.is_open:
            self.open[match.subject] = match
        elif match.subject not in self.closed:
            check_payouts(match)
            self.open.pop(match.subject, None)
            self.closed = [*self.closed[-299:], match.subject]
            self.tally[f"{match.status} {match.game.name}"] += 1
            self.tally["matches against a character's bank"] += bool(match.bank)

    async def attempt(self, server, user, use_case, *arguments):
        """One interaction, which Discord may repeat and whose caller may be cancelled."""
        actor, luck = self.inn.actor(user, server), self.chance.random()
        try:
            if luck < 0.02:
                return await self.cancelled(actor, use_case, arguments)
            result = await self.engine.act(actor, use_case, *arguments)
        except Refusal:
            self.tally["refusals"] += 1
            return None
        if luck > 0.95:
            with suppress(Repeated):
                await self.engine.act(actor, use_case, *arguments)
                raise AssertionError("an interaction was acted on twice")
            self.tally["repeats"] += 1
        return result

    async def cancelled(self, actor, use_case, arguments):
        """Its write lands all the same, and must get its board and timer."""
        self.tally["cancelled callers"] += 1
        caller = asyncio.create_task(self.engine.act(actor, use_case, *arguments))
        await asyncio.sleep(0)
        caller.cancel()
        with suppress(Repeated, Refusal):
            await self.engine.act(actor, use_case, *arguments)
            raise AssertionError("a cancelled caller's write was dropped")
        if self.chance.random() < 0.2:
            await self.restart()

    def somebody(self):
        return self.chance.choice(SERVERS), self.chance.choice(list(USERS.values()))

    async def start_match(self):
        game, pick = self.chance.choice(list(GAMES.values())), self.chance.choice
        request = create.MatchRequest(
            game.name,
            stake=pick([0, 5, 7, 10, 10, 13]),
            seats=pick([game.seats[0], game.seats[0], pick(game.seats)]),
            team_size=pick([1, 1, min(2, game.largest_team)]),
            opponent=pick([None, None, self.somebody()[1]]) if game.has_crowd else None,
            options=pick(every_option(game)),
            caption="A race" if game.has_referee else None,
            referee=pick([None, self.somebody()[1]]) if game.has_referee else None,
        )
        if self.closed and self.chance.random() < 0.2:
            server, _, number = pick(self.closed)
            await self.attempt(server, self.somebody()[1], rematch.play_again, number)
        else:
            await self.attempt(*self.somebody(), create.open_match, request)

    def next_press(self):
        match, pick = self.open[self.chance.choice(sorted(self.open))], self.chance.choice
        number, stranger = match.number, self.somebody()[1]
        opener = USERS[match.players[0].person.user_id]
        seats = [seat for seat in match.on_turn if seat in match.moves]
        starter = opener
        if match.game.has_referee:
            starter = pick([GM, USERS.get(match.dealer.user_id, opener)])
        if match.takes_bets and self.chance.random() < 0.5:
            press = stranger, crowd.back, number, pick(match.players).seat, pick([1, 3, 10])
        elif match.status == "lobby" and match.opponent and self.chance.random() < 0.5:
            answer = pick([lobby.join, lobby.join, lobby.join, lobby.decline])
            press = USERS.get(match.opponent.user_id, stranger), answer, number
        elif match.status == "lobby":
            press = pick(
                [(stranger, lobby.join, number)] * 8
                + [(starter, lobby.start, number)] * 3
                + [(opener, lobby.play_dealer, number), (opener, lobby.cancel, number)]
                + [(USERS[match.players[-1].person.user_id], lobby.leave, number)]
            )
        elif match.game.has_referee:
            ruling = rule, number, pick(match.moves[DEALER])
            concession = opener, moves.move, number, None, CONCEDE
            press = pick([(starter, *ruling), (starter, *ruling), (opener, *ruling), concession])
        elif seats:
            seat = pick(seats)
            person = match.dealer if seat == DEALER else pick(match.at(seat)).person
            offered = [
                move for move in match.moves[seat] if move != CONCEDE or self.chance.random() < 0.2
            ]
            press = (
                USERS.get(person.user_id, stranger),
                moves.move,
                number,
                match.prompt,
                pick(offered),
            )
        else:
            press = opener, moves.come_back, number
        return match.subject.server_id, *press

    async def take_part(self):
        if self.open:
            self.old_presses = [*self.old_presses[-50:], self.next_press()]
            await self.attempt(*self.old_presses[-1])

    async def walk_up(self):
        if not (standing := sorted(k for k, v in self.tables.items() if v.table.is_standing)):
            return
        subject, pick = self.chance.choice(standing), self.chance.choice
        shown, number = self.tables[subject], subject.number
        table, stranger = shown.table, self.somebody()[1]
        regular = pick(list(USERS.values())[:4])
        dealer = USERS.get(shown.offer.dealer and shown.offer.dealer.user_id, regular)
        seen = betting.Seen(shown.terms, table.rounds_begun)
        press = pick(
            [(regular, betting.bet, number, pick([5, 7, 10, 20]), seen)] * 4
            + [(stranger, betting.bet, number, 10, seen), (regular, betting.take_back, number)]
            + [(dealer, betting.call_round, number, table.rounds_begun)] * 2
        )
        self.old_presses = [*self.old_presses[-50:], (subject.server_id, *press)]
        await self.attempt(*self.old_presses[-1])
        self.tally["presses at tables"] += 1

    async def work(self):
        (server, user), pick = self.somebody(), self.chance.choice
        game, presses = pick(["craps", "blackjack"]), []
        for shown in self.tables.values():
            for person in filter(None, (shown.offer.dealer, shown.offer.bank)):
                if shown.table.server_id == server and person.user_id:
                    presses.append((USERS[person.user_id], staff.leave, shown.table.game))
        presses += [(user, staff.deal, pick([game, pick(table_games()).name]))] * 2
        presses += [(user, staff.bank, game, None, pick([0, 10, 33, 50]))] * 2
        await self.attempt(server, *pick(presses))

    async def press_again(self):
        if self.old_presses:
            server, user, use_case, *arguments = self.chance.choice(self.old_presses)
            self.tally["stale presses"] += 1
            await self.attempt(server, user, use_case, *arguments)

    async def crowd_in(self):
        """Presses that share one commit."""
        if self.open:
            presses = [self.next_press() for _ in range(4)] * 2
            acts = [
                self.engine.act(self.inn.actor(user, server), *rest)
                for server, user, *rest in presses
            ]
            for result in await asyncio.gather(*acts, return_exceptions=True):
                if isinstance(result, Exception):
                    assert isinstance(result, Refusal), result

    async def move_mina(self):
        (server, user), other, amount = (
            self.somebody(),
            self.somebody()[1],
            self.chance.randint(1, 6000),
        )
        await self.attempt(
            server,
            *self.chance.choice(
                [
                    (user, payments.pay, other, amount),
                    (user, payments.claim_stipend, None),
                    (GM, payments.grant, other, amount, None, None),
                    (GM, payments.take, other, amount, None, None),
                ]
            ),
        )

    async def rule(self):
        (server, user), pick = self.somebody(), self.chance.choice
        name, game = pick(list(RULES)), pick(table_games()).name
        await self.attempt(
            server,
            GM,
            *pick(
                [
                    (settings.set_rule, name, pick(RULES[name])),
                    (
                        opening.open_table,
                        game,
                        None,
                        30,
                        pick([None, user]),
                        None,
                        pick([0, 0, 25]),
                    ),
                    (opening.close_table, game, None),
                ]
            ),
        )

    async def correction(self):
        if self.chance.random() < 0.6 and (known := sorted(self.open) + self.closed[-30:]):
            question, (server, _, number) = corrections.VOID, self.chance.choice(known)
        else:
            question, server = corrections.UNDO, self.chance.choice(SERVERS)
            ((latest,),) = await self.inn.sql(
                f"SELECT max(number) FROM entries WHERE server_id = {server}"
            )
            number = (latest or 0) - self.chance.randrange(10)
        await self.ask_and_confirm(server, GM, question, number, "why")

    async def ask_and_confirm(self, server, user, question, *request):
        """Play may go on in between, and Confirm is tapped twice."""
        if asked := await self.attempt(server, user, confirmations.ask, question, *request):
            for _ in range(self.chance.choice([0, 0, 3])):
                await self.take_part()
            for _ in range(2):
                confirm = confirmations.confirm, question, asked.preview.id
                if outcome := await self.attempt(server, user, *confirm):
                    is_new = isinstance(outcome, confirmations.Asked)
                    self.tally["changed previews" if is_new else f"{question.kind}s"] += 1

    async def look_after(self):
        name = self.chance.choice(["Ylva", "Hob"])
        await self.attempt(
            *self.somebody(),
            *self.chance.choice(
                [
                    (characters.create, name, None),
                    (retiring.retire, name, None),
                    (characters.use, name, self.chance.choice([None, True])),
                    (limits.take_break, 1),
                    (limits.set_loss_cap, self.chance.choice([100, None])),
                ]
            ),
        )

    async def move_in(self):
        (server, user), pick = self.somebody(), self.chance.choice
        name, amount = pick(SHEET_NAMES), self.chance.randint(0, 20000)
        waiting = (await self.engine.scan(server, claims.page, 0)).claims
        if self.chance.random() < 0.25:
            rows = [Row("row 2", None, name, amount, user.username)]
            request = await self.engine.scan(
                server, imports.request, Roster(Fact("a_roster"), rows), None
            )
            asked = await self.engine.act(
                self.inn.actor(GM, server), confirmations.ask, imports.IMPORT, *request
            )
            await imports.confirm(
                self.engine, self.inn.actor(GM, server), asked.preview.id, AsyncMock()
            )
        elif waiting:
            claim, answer = pick(waiting).claim, pick([claims.approve] * 2 + [claims.refuse])
            done = await self.attempt(server, GM, answer, claim.member_id, claim.character_id)
            self.tally["claims answered"] += bool(done)
        elif rows := (await self.engine.scan(server, claims.page, 0)).rows:
            row = pick(rows)
            player = next(each for each in USERS.values() if row.player in ("", each.username))
            if self.chance.random() < 0.1:
                await self.ask_and_confirm(server, GM, cast.REMOVE, row.character_id)
            else:
                done = await self.attempt(server, pick([player, user]), claims.claim, row.name)
                self.tally["claims"] += bool(done)

    async def recast(self):
        (server, user), pick = self.somebody(), self.chance.choice
        if names := await self.engine.read(server, characters.names, user.id):
            gift = cast.give, pick(names), self.somebody()[1], user
            hiding = cast.set_hidden, user, pick([None, *names]), pick([True, True, False])
            event, press = pick([("gifts", gift)] * 2 + [("hidings", hiding)])
            self.tally[event] += bool(await self.attempt(server, GM, *press))

    async def be_forgotten(self):
        await self.ask_and_confirm(*self.somebody(), privacy.FORGET)

    async def check(self):
        await self.inn.check_books()
        for fault, query in FAULTS.items():
            assert await self.inn.sql(query) == [], fault

    async def close_the_tavern(self):
        """With nobody pressing anything, every match ends and every board shows its end."""
        self.sender.is_flaky = False
        await self.restart()
        for _ in range(500):
            if not self.time.sleepers:
                break
            next_alarm = min(self.time.sleepers.values())[0] - self.inn.now
            await self.pass_time(max(901, next_alarm + 1))
        assert await self.engine.read(NO_SERVER, every_timer, Shard()) == [], "a match never ends"
        assert await self.engine.read(NO_SERVER, boards_behind, Shard()) == []
        assert self.sender.pings == set(), "a ping outlived its match"
        await self.check()


class ErrorCatcher(logging.Handler):
    """The engine survives its own bugs by logging them, so the log has to be watched too."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        self.errors.append(self.format(record))


async def simulate(address, seed, steps):
    catcher = ErrorCatcher()
    logging.getLogger("bot").addHandler(catcher)
    try:
        with seeded_secrets(seed):
            async with Inn(address, scripted=False, first_interaction=1) as inn:
                tally = await Simulation(inn, seed).run(steps)
    finally:
        logging.getLogger("bot").removeHandler(catcher)
    assert catcher.errors == [], f"--seed {seed} --steps {steps}"
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=10_000)
    options = parser.parse_args()
    logging.getLogger("bot").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder, fresh_database(Path(folder)) as address:
        for event, count in sorted(
            asyncio.run(simulate(address, options.seed, options.steps)).items()
        ):
            print(f"{count:>9,} {event}")
