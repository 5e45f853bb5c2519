"""The running bot, what its boards have shown, and the ways in which a request goes wrong."""

import asyncio
import copy
import itertools
import random
from collections import Counter, defaultdict
from contextlib import suppress

from bot.engine.core import confirmations, outbox
from bot.engine.core.transaction import User
from bot.engine.scheduler import Scheduler
from bot.engine.tables.view import TableView
from bot.engine.tournaments.view import TournamentView
from bot.errors import Refusal, Repeated
from bot.store.shards import Shard
from bot.ui.delivery.publisher import Publisher
from tests.support.inn import CHANNEL, SERVER, Inn, guest
from tests.support.simulation.invariants import MARK, check_cap, check_payouts
from tests.support.simulation.stand_ins import FlakySender
from tests.support.time import SteppedTime

OWN_NAMES = ("Bones", "Knuckles")  # of the servers' own games
SERVERS = [SERVER + number for number in range(3)]
GUESTS = [User(guest(n).id, f"Guest {MARK}{n}", f"{MARK}{100 + n}") for n in range(25)]
USERS = {user.id: user for user in GUESTS}


def channel_of(server):
    return CHANNEL + SERVERS.index(server)


class InnWithChannels(Inn):
    """As on Discord, no two servers share a channel's id."""

    def actor(self, user, server=SERVER):
        return super().actor(user, server, channel_of(server))


class Evening:
    def __init__(self, inn, seed):
        self.inn, self.engine = inn, inn.engine
        self.chance = random.Random(seed)
        self.pick = self.chance.choice
        self.sender = FlakySender(seed)
        self.tally = Counter()
        self.open, self.tables, self.closed = {}, {}, []  # as their boards showed them
        self.tournaments = {}  # open or not, since a void can open one again
        self.untold = []  # closed matches whose stories have not been read yet
        self.old_presses, self.sheets = [], defaultdict(list)
        # What members have asked for and typed, by server and user id.
        self.breaks, self.caps, self.typed = {}, {}, defaultdict(set)
        self.backup, self.lost_presses, self.lost_numbers = None, [], set()
        self._commits = []
        self._marks = itertools.count(1000)
        self._ended, self._stakes, self._to_check = set(), {}, set()

    def somebody(self):
        return self.pick(SERVERS), self.pick(GUESTS)

    def marked(self, text):
        return f"{text} {MARK}{next(self._marks)}"

    def typed_by(self, server, user, text):
        self.typed[server, user.id].add(text := self.marked(text))
        return text

    async def boot(self):
        self.time = SteppedTime(self.inn)
        background = self.time.background
        self.engine.listeners[:] = [lambda changes: self._commits.append((self.inn.now, changes))]
        self.engine.is_buried = lambda board: board.version % 3 == 0
        publisher = Publisher(self.engine, background, self.sender, self.sender)
        self.scheduler = Scheduler(self.engine, background)
        behind = await self.scheduler.resume(Shard())
        background.spawn(publisher.catch_up(behind.by_a_move + behind.by_the_clock))
        background.spawn(publisher.courier.catch_up(Shard()))
        await self.time.settle()

    def remember(self, *, limits):
        """Gives a way to go back to what is known now of the boards, and perhaps of the limits."""
        self.look()
        names = ["open", "tables", "tournaments", "closed", "untold", "_ended", "_stakes"]
        names += ["breaks", "caps"] * limits
        known = {name: copy.copy(getattr(self, name)) for name in names}
        return lambda: vars(self).update({name: copy.copy(known[name]) for name in known})

    async def restart(self, while_down=lambda: None):
        self.tally["restarts"] += 1
        if self.chance.random() < 0.5:  # or else it is a crash
            await self.scheduler.stop()
        await self.time.background.close()
        await self.engine.close()
        self.inn.now += self.chance.choice([1, 5000])
        while_down()
        await self.engine.open(self.inn.address)
        await self.boot()

    async def pass_time(self, seconds=None):
        seconds = seconds or self.pick([2, 2, 10, 60, 301])
        self.tally["alarms"] += await self.time.advance(seconds)

    def look(self):
        """Not done in the listener, whose failed checks the event loop would only log."""
        for at, changes in self._commits:
            self._see(changes, at)
        self._commits.clear()

    def _see(self, changes, at):
        self.tally["shifts"] += sum(each.topic == outbox.NOTICE for each in changes.messages)
        for board in changes.boards.values():
            shown = board.shown
            if isinstance(shown, TournamentView):
                self._see_tournament(board.subject, shown, at)
                continue
            if not isinstance(shown, TableView):
                self._see_match(shown, at)
                continue
            self.tables[board.subject] = shown
            if shown.table.closed:
                del self.tables[board.subject]
            if shown.latest:
                self._see_match(shown.latest, at)
            if shown.upcoming:
                self._see_stakes(shown.upcoming, at)

    def _see_tournament(self, subject, shown, at):
        before, self.tournaments[subject] = self.tournaments.get(subject), shown
        if before is None:
            return
        for position in shown.entrants.keys() - before.entrants.keys() if shown.fee else ():
            self._see_stake((subject.server_id, shown.entrants[position].user_id), at)
            self.tally["fees"] += 1
        if shown.status != before.status:
            self.tally[f"tournaments from {before.status} to {shown.status}"] += 1
            kind = shown.game.name if shown.game.definition is None else "a server's own game"
            self.tally[f"champions at {kind}"] += shown.status == "finished"

    def _see_match(self, match, at):
        if match.subject in self._ended:
            return
        self._see_stakes(match, at)
        if match.is_open:
            self.open[match.subject] = match
            return
        check_payouts(match)
        self.open.pop(match.subject, None)
        del self._stakes[match.subject]
        self._ended.add(match.subject)
        self.closed.append(match.subject)
        self.untold.append(match.subject)
        self.tally[f"{match.status} {match.game.name}"] += 1
        bank = "a till" if match.tavern else "a character's bank"
        self.tally[f"matches against {bank}"] += bool(match.bank)

    def _see_stakes(self, match, at):
        places = filter(None, (*match.players, *match.crowd, match.bank))
        stakes = {(match.subject.server_id, each.person.user_id): each.stake for each in places}
        before, self._stakes[match.subject] = self._stakes.get(match.subject, {}), stakes
        if match.remark and match.remark.kind == "backup_restored":
            return  # it was refunded unseen, so its characters may have changed hands since
        for member, stake in stakes.items():
            if stake > before.get(member, 0):
                self._see_stake(member, at)

    def _see_stake(self, member, at):
        assert at >= self.breaks.get(member, 0), "a stake during a break"
        self._to_check |= {member} & self.caps.keys()

    async def check_caps(self):
        """At once, since a later void of a win can rightly take a member past theirs."""
        self.look()
        for member in sorted(self._to_check):
            await check_cap(self.inn, *member, self.caps[member])
            self.tally["stakes under a cap"] += 1
        self._to_check.clear()

    async def attempt(self, server, user, use_case, *arguments):
        """One interaction, which Discord may repeat and whose caller may be cancelled."""
        actor, luck, result = self.inn.actor(user, server), self.chance.random(), None
        try:
            if luck < 0.02:
                await self._cancelled(actor, use_case, arguments)
            else:
                result = await self.engine.act(actor, use_case, *arguments)
        except Refusal as refusal:
            self.tally["refusals"] += 1
            self.tally["refusals for a break"] += refusal.fact.kind == "on_a_break"
            self.tally["refusals for a cap"] += refusal.fact.kind == "past_loss_cap"
            return None
        if luck > 0.95:
            with suppress(Repeated):
                await self.engine.act(actor, use_case, *arguments)
                raise AssertionError("an interaction was acted on twice")
            self.tally["repeats"] += 1
        await self.check_caps()
        return result

    async def _cancelled(self, actor, use_case, arguments):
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

    async def cut_short(self, server, job):
        """A long job, which may be stopped anywhere. Whoever comes next has to finish it."""
        caller = asyncio.create_task(job)
        if self.chance.random() < 0.4:
            for _ in range(self.chance.randrange(80)):
                await asyncio.sleep(0)
            caller.cancel()
        await asyncio.wait([caller])
        if not caller.cancelled():
            with suppress(Refusal):
                return caller.result()
            return None
        left = await self.inn.sql(f"SELECT 1 FROM instalments WHERE server_id = {server}")
        self.tally["jobs cut short between instalments"] += bool(left)
        if left and self.chance.random() < 0.5:
            await self.restart()
        await self.engine.write(server, lambda _: None)
        return None

    async def ask_and_confirm(self, server, user, question, *request, meanwhile):
        if asked := await self.attempt(server, user, confirmations.ask, question, *request):
            await self.confirm(server, user, question, asked, meanwhile=meanwhile)

    async def confirm(self, server, user, question, asked, *, meanwhile):
        """Play may go on first, and Confirm is tapped twice."""
        await meanwhile(self)
        for _ in range(2):
            confirm = confirmations.confirm, question, asked.preview.id
            self.count(question, await self.attempt(server, user, *confirm))

    def count(self, question, outcome):
        if outcome:
            is_new = isinstance(outcome, confirmations.Asked)
            self.tally["changed previews" if is_new else f"{question.kind}s"] += 1
