"""A busy channel: guests who play whatever is in front of them, and a GM who keeps house."""

import asyncio
import itertools
import re
import time
from contextlib import suppress

from tests.support.inn import GM, guest
from tests.support.wire.api import FIRST_RESPONSE_SECONDS
from tests.support.wire.host import until

GUESTS = [guest(number) for number in range(30)]
STAFF = GUESTS[:3]
TO_CLAIM = range(len(GUESTS), 1000)  # `Guest 31` is a second character of `Guest 1`'s player
NEVER_CLAIMED = 600  # so many that an import of them is written in instalments
MOST_UNANSWERED = 10  # so that guests wait for a slow machine, and do not swamp it
NOT_FOR_GUESTS = re.compile(
    r"Receipt|Concede|My bars|Cancel|Leave|Play again|Rules|Other bet|Confirm|Back |Claim|Later"
)


def player_of(number):
    return GUESTS[int(number) % len(GUESTS)]


class Crowd:
    def __init__(self, discord, chance):
        self.discord, self.chance = discord, chance
        discord.gms = [GM, *STAFF]
        self._to_claim, self._claims = iter(TO_CLAIM), {}

    async def play(self):
        await self.discord.command(STAFF[0], "table bank", game="craps", dealer_cut=10)
        await asyncio.gather(self._press_buttons(), self._lay_wagers(), self._claim())

    @property
    def claimed(self):
        """The characters whose claims have been answered."""
        return {
            name
            for name, asked in self._claims.items()
            if name in self.discord.text(asked.answer_id)
        }

    async def preview_import(self, mina, *, with_guests=False):
        """Gives the press of its Confirm."""
        rows = [f"Hob {number},gone{number},{mina}" for number in range(NEVER_CLAIMED)]
        if with_guests:
            rows += [f"Guest {number},{player_of(number).name},5000" for number in TO_CLAIM]
        sheet = "\n".join(["Character,Player,Mina", *rows]).encode()
        asked = await self.discord.command(GM, "gm import", file=sheet)
        return GM, *await self._button(asked, "Confirm")

    async def _button(self, asked, label):
        def find():
            return asked.answer_id and self.discord.buttons(asked.answer_id).get(label)

        custom_id = await until(find)
        return asked.answer_id, custom_id

    async def _press_buttons(self):
        discord, chance = self.discord, self.chance
        while True:
            await asyncio.sleep(0.02)
            if self._unanswered() > MOST_UNANSWERED:
                continue
            live = self._live_boards()
            if chance.random() < 0.05:
                work = chance.choice(["table deal", "table bank", "table bank", "table leave"])
                game = chance.choice(["craps", "blackjack"])
                await discord.command(chance.choice(STAFF), work, game=game)
            elif not live or chance.random() < 0.25:
                game = chance.choice(["craps", "blackjack", "darts", "splendarr"])
                await discord.command(chance.choice(GUESTS), game, stake=chance.randint(5, 10))
            else:
                message_id, buttons = chance.choice(live)
                label = chance.choice(list(buttons))
                is_for_anybody = label.startswith(("Join", "Bet"))
                named = re.findall(r"Guest (\d+)", discord.text(message_id))
                user = player_of(chance.choice(named if named and not is_for_anybody else TO_CLAIM))
                await discord.click(user, message_id, buttons[label])

    def _unanswered(self):
        latest = itertools.islice(reversed(self.discord.interactions.values()), 100)
        since = time.monotonic() - FIRST_RESPONSE_SECONDS
        return sum(each.sent_at > since and not each.acknowledged_at for each in latest)

    def _live_boards(self):
        """The newest dozen, less wagers."""
        live = []
        for message_id in itertools.islice(reversed(self.discord.messages), 150):
            buttons = self.discord.buttons(message_id)
            buttons = {key: each for key, each in buttons.items() if not NOT_FOR_GUESTS.match(key)}
            if buttons and "A race" not in self.discord.text(message_id):
                live.append((message_id, buttons))
            if len(live) == 12:
                break
        return live

    async def _lay_wagers(self):
        async with asyncio.TaskGroup() as wagers:
            while True:
                wagers.create_task(self._wager(*self.chance.sample(GUESTS, 2)))
                await asyncio.sleep(0.7)

    async def _wager(self, opener, rival):
        """As far as it gets: a guest may be in too many matches, and its clock may run out."""
        click = self.discord.click
        with suppress(TimeoutError):
            opened = await self.discord.command(opener, "wager", title="A race", stake=7)
            await click(rival, *await self._button(opened, "Join"))
            await click(GM, *await self._button(opened, "Begin"))
            board, _ = await self._button(opened, "Draw")
            wins = [each for key, each in self.discord.buttons(board).items() if "wins" in key]
            ruled = await click(GM, board, self.chance.choice(wins))
            await click(GM, *await self._button(ruled, "Confirm"))

    async def _claim(self):
        for number in self._to_claim:
            name = f"Guest {number}"
            asked = await self.discord.command(player_of(number), "character claim", name=name)
            self._claims[name] = asked
            await asyncio.sleep(self.chance.uniform(0.2, 1))
