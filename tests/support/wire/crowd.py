"""A busy channel: guests who play whatever is in front of them, and a GM who keeps house."""

import asyncio
import itertools
import re
import time

from tests.support.inn import GM, guest
from tests.support.wire.host import until

GUESTS = [guest(number) for number in range(30)]
BANKER, DEALER, *_ = STAFF = GUESTS[:3]
REGULARS = GUESTS[3:6]
TO_CLAIM = range(len(GUESTS), 1000)  # `Guest 31` is a second character of `Guest 1`'s player
NEVER_CLAIMED = 600  # so many that an import of them is written in instalments
SLOW_SECONDS = 1.4  # just before the bot defers an answer that it does not have yet
TITLE = "A race"
SHUNNED = re.compile(
    r"Receipt|Concede|My bars|Cancel|Leave|Play again|Rules|Other bet|Confirm|Back |Claim|Later"
    r"|Approve|Refuse|Previous|Next"
)


def player_of(number):
    return GUESTS[int(number) % len(GUESTS)]


class Crowd:
    def __init__(self, discord, chance):
        self.discord, self.chance = discord, chance
        discord.gms = [GM, *STAFF]
        self._to_claim = iter(TO_CLAIM)

    async def play(self):
        """A shift is begun anew now and then, so that the last one's cut is paid."""
        await self.discord.command(BANKER, "table bank", game="craps", dealer_cut=10)
        if self.chance.random() < 0.5:
            await self.discord.command(DEALER, "table leave", game="craps")
        await self.discord.command(DEALER, "table deal", game="craps")
        await asyncio.gather(
            self._press_buttons(), self._keep_tables(), self._referee(), self._claim()
        )

    @property
    def claimed(self):
        """The characters whose claims have been approved."""
        said = "\n".join(map(self.discord.text, self.discord.messages))
        return set(re.findall(r"Approved a claim \(\W*(Guest \d+)", said))

    async def preview_import(self, mina, *, with_guests=False):
        """Gives the press of its Confirm."""
        rows = [f"Hob {number},gone{number},{mina}" for number in range(NEVER_CLAIMED)]
        if with_guests:
            rows += [f"Guest {number},{player_of(number).name},5000" for number in TO_CLAIM]
        sheet = "\n".join(["Character,Player,Mina", *rows]).encode()
        asked = await self.discord.command(GM, "gm import", file=sheet)
        await until(lambda: asked.answer_id and "Confirm" in self.discord.buttons(asked.answer_id))
        return GM, asked.answer_id, self.discord.buttons(asked.answer_id)["Confirm"]

    async def _press_buttons(self):
        discord, chance = self.discord, self.chance
        while True:
            await self._pause(0.03)
            live = self._live_boards()
            if chance.random() < 0.05:
                work = chance.choice(["table deal", "table bank", "table bank", "table leave"])
                await discord.command(chance.choice(STAFF), work, game="blackjack")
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

    async def _pause(self, seconds):
        """Guests also wait for a slow machine to catch up, and so do not swamp it."""
        await asyncio.sleep(seconds)
        while self._is_behind():
            await asyncio.sleep(0.1)

    def _is_behind(self):
        now, latest = time.monotonic(), reversed(self.discord.interactions.values())
        recent = itertools.takewhile(lambda each: each.sent_at > now - 2 * SLOW_SECONDS, latest)
        return any((each.acknowledged_at or now) - each.sent_at > SLOW_SECONDS for each in recent)

    def _newest(self, is_wanted, count=150):
        """Those that have buttons, each with them."""
        for message_id in list(itertools.islice(reversed(self.discord.messages), count)):
            buttons = message_id in self.discord.messages and self.discord.buttons(message_id)
            if buttons and is_wanted(self.discord.text(message_id)):
                yield message_id, buttons

    def _live_boards(self):
        live = (
            (message_id, {key: each for key, each in buttons.items() if not SHUNNED.match(key)})
            for message_id, buttons in self._newest(lambda text: TITLE not in text)
        )
        return list(itertools.islice((board for board in live if board[1]), 12))

    async def _referee(self):
        """Each wager is taken a step further, from wherever the last crash left it."""
        discord, chance = self.discord, self.chance
        while True:
            steps = []
            for message_id, buttons in self._newest(lambda text: TITLE in text):
                wins = [label for label in buttons if label.endswith("wins")]
                if label := next(filter(buttons.get, ["Confirm", *wins, "Begin", "Join"]), None):
                    user = chance.choice(GUESTS) if label == "Join" else GM
                    steps.append((user, message_id, buttons[label]))
            for step in steps[:3]:
                await discord.click(*step)
            if len(steps) < 3:
                await discord.command(chance.choice(GUESTS), "wager", title=TITLE, stake=7)
            await self._pause(0.4)

    async def _keep_tables(self):
        """Regulars bet, and whoever is on shift calls the round."""
        discord, chance = self.discord, self.chance
        while True:
            for message_id, buttons in self._newest(lambda text: "Craps" in text, 1000):
                if bet := buttons.get("Bet 10"):
                    await discord.click(chance.choice(REGULARS), message_id, bet)
                    if call := buttons.get("Roll"):
                        await discord.click(DEALER, message_id, call)
                    break
            await self._pause(0.3)

    async def _claim(self):
        for number in self._to_claim:
            await self.discord.command(player_of(number), "character claim", name=f"Guest {number}")
            await self.discord.command(GM, "gm character unclaimed")
            await self._pause(self.chance.uniform(0.2, 1))
            for message_id, buttons in self._newest(lambda text: "unclaimed characters" in text):
                if approve := buttons.get("Approve"):
                    await self.discord.click(GM, message_id, approve)
                    break
