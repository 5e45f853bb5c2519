"""One server's games of craps, while another's channel asks more than Discord allows."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from statistics import quantiles

from tests.support.inn import CHANNEL, GM, SERVER, guest
from tests.support.wire import Host, StandIn, until

NEIGHBOUR = SERVER + 1
IDLERS = 50
TURN_SECONDS = 60
RULES = f"dealer_pace_seconds = 2\nturn_seconds = {TURN_SECONDS}\nstarting_mina = 10000"
# Seconds after the idlers' turns began: reminders fall due halfway, and then time runs out.
SPELLS = {"quiet": (5, 28), "reminders": (28, 58), "timeouts": (58, 90)}
ENTRANTS = 64
# Seconds after a tournament's Start is pressed. Every entrant then presses Ready at once.
TOURNAMENT_SPELLS = {"before_tournament": (-22, -2), "tournament": (-2, 18)}


async def idle(discord, user):
    """Begin a match, and never throw."""
    command = await discord.command(user, "darts", stake=5)
    board = await until(lambda: "Darts #" in discord.text(command.answer_id) and command.answer_id)
    click = await discord.click(user, board, discord.buttons(board)["Play the dealer"])
    await until(lambda: "Throw" in discord.buttons(board))
    return click


async def play_craps(discord, user, channel, gaps):
    """Game after game. `gaps` maps the time of each redraw to how long the next one has taken."""
    while True:
        command = await discord.command(user, "craps", where=channel, stake=5)
        shown, shown_at = "", None
        while "Play again" not in (discord.buttons(command.answer_id) if shown else ()):
            await asyncio.sleep(0.01)
            now = time.monotonic()
            if shown_at:
                gaps[shown_at] = now - shown_at  # so a wait that never ends is counted too
            if (text := discord.text(command.answer_id)) != shown:
                shown, shown_at = text, now


def pings_in(discord):
    """Each member who was called, with the seconds that they had left when the call arrived."""
    to_wall_clock = time.time() - time.monotonic()
    return [
        (user, int(deadline) - request.at - to_wall_clock)
        for request in discord.sent("POST", f"/channels/{CHANNEL}/")
        if request.status == 200
        for user, deadline in re.findall(r"<@(\d+)>.*<t:(\d+)", request.body.get("content") or "")
    ]


@asynccontextmanager
async def beside_craps(folder):
    """The stand-in, and the neighbour's `gaps`, as its games go on."""
    async with StandIn() as discord:
        discord.servers.append(NEIGHBOUR)
        channels, gaps = [discord.add_channel(NEIGHBOUR) for _ in range(6)], {}
        async with Host(folder, discord, rules=RULES).running() as bot:
            await until(lambda: "Ready as" in bot.log())
            games = [
                asyncio.create_task(play_craps(discord, guest(number), channel, gaps))
                for number, channel in enumerate(channels, max(IDLERS, ENTRANTS))
            ]
            yield discord, gaps
            assert not any(game.done() for game in games)
            for game in games:
                game.cancel()


def by_spell(gaps, began, spells):
    """The p95 and longest gap of each spell, and its p95 against the first, which is quiet."""
    figures, quiet = {}, None
    for name, (first, last) in spells.items():
        spell = [gap for at, gap in gaps.items() if first <= at - began < last]
        p95 = quantiles(spell, n=20, method="inclusive")[-1]
        figures |= {f"neighbour_{name}_p95_s": p95, f"neighbour_{name}_longest_s": max(spell)}
        if quiet:
            figures[f"neighbour_{name}_to_quiet"] = p95 / quiet
        quiet = quiet or p95
    return figures


async def neighbours(folder):
    async with beside_craps(folder) as (discord, gaps):
        clicks = await asyncio.gather(*(idle(discord, guest(n)) for n in range(IDLERS)))
        began = min(click.sent_at for click in clicks)
        for click in clicks:  # as after 15 minutes, so that their boards need the channel
            click.sent_at -= discord.token_seconds
        await asyncio.sleep(began + SPELLS["timeouts"][1] - time.monotonic())
    pings = pings_in(discord)
    return by_spell(gaps, began, SPELLS) | {
        "idlers_pinged_in_time": len({user for user, left in pings if left > 0}),
        "pings_after_their_deadline": sum(left <= 0 for _, left in pings),
        "requests_refused_as_too_many": sum(each.status == 429 for each in discord.requests),
    }


async def all_press(discord, board, label):
    custom_id = await until(lambda: discord.buttons(board).get(label))
    return [await discord.click(guest(number), board, custom_id) for number in range(ENTRANTS)]


async def tournament(folder):
    (first, _), (_, last) = TOURNAMENT_SPELLS.values()
    async with beside_craps(folder) as (discord, gaps):
        discord.gms = [GM]
        options = {"game": "darts", "name": "The Cup", "fee": 10, "seats": ENTRANTS}
        command = await discord.command(GM, "tournament", **options)
        board = await until(
            lambda: "entered" in discord.text(command.answer_id) and command.answer_id
        )
        await all_press(discord, board, "Enter")
        await until(lambda: f"{ENTRANTS} of {ENTRANTS} entered" in discord.text(board))
        await asyncio.sleep(-first)
        began = (await discord.click(GM, board, discord.buttons(board)["Start"])).sent_at
        await until(lambda: "Ready" in discord.buttons(board))
        drawn_at = time.monotonic()
        clicks = await all_press(discord, board, "Ready")
        await asyncio.sleep(began + last + 3 - time.monotonic())  # for the last gaps to end
    bouts = {
        re.search(r"#\d+", discord.text(it))[0]
        for it in discord.messages
        if "Throw" in discord.buttons(it)
    }
    return by_spell(gaps, began, TOURNAMENT_SPELLS) | {
        "tournament_bracket_shown_s": drawn_at - began,
        "tournament_ready_acknowledged": sum(bool(click.acknowledged_at) for click in clicks),
        "tournament_bouts_begun": len(bouts),
    }
