"""The costliest uploads, six at once, to the real process on the stand-in."""

import asyncio
import random
import re
import time
from contextlib import suppress
from pathlib import Path

from bot.rosters.roster import LARGEST_FILE_BYTES, MOST_ROWS
from tests.support.hostile_pictures import black_png, chunk, notes
from tests.support.inn import GM, SERVER, guest
from tests.support.roster_files import SHEET_PART, altered, workbook
from tests.support.wire import Host, StandIn, until

AT_ONCE = 6
PORTRAIT, IMPORT = ("character portrait", "portrait"), ("gm import", "file")


def uploads():
    padding = random.Random(1).randbytes(LARGEST_FILE_BYTES - 2**20)
    yield "50_megapixels", PORTRAIT, black_png(7071, 7071, chunk(b"paDd", padding))
    yield "picture_of_notes", PORTRAIT, black_png(1, 1, *notes(63))
    wide_row = f"<!--{padding[:200_000].hex()}--><row>{'<c/>' * 5_000_000}</row></sheetData>"
    yield (
        "wide_row",
        IMPORT,
        altered(workbook([["id", "mina"]]), SHEET_PART, "</sheetData>", wide_row),
    )
    yield "nested_json", IMPORT, b"[" + b"[[[]]]," * 1_400_000 + b"[]]"
    yield "accents", IMPORT, f"name,mina\nYlva,1\na{chr(0x301) * 60_000},1".encode()
    rows = (f"{guest(row).id},Guest {row},user{row},{row}.5,{row}" for row in range(MOST_ROWS))
    yield "most_rows", IMPORT, "\n".join(["id,character,player,mina,gold", *rows]).encode()
    rows = (f"Гость {row},user{row},{row}.5,{row}" for row in range(MOST_ROWS))
    yield "most_names", IMPORT, "\n".join(["character,player,mina,gold", *rows]).encode()


def megabytes(process_id):
    """With its children's. Pages of files, such as libraries, are shared and so left out."""
    with suppress(OSError, TypeError):  # it has just ended
        own = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{process_id}/status").read_text())[1]
        lists = Path(f"/proc/{process_id}/task").glob("*/children")
        children = " ".join(each.read_text() for each in lists).split()
        return int(own) * 1.024 / 1000 + sum(map(megabytes, children))
    return 0


async def watch(discord, bot, is_over):
    """The most memory, and the longest that another server waited for a roll of the dice."""
    most, rolls = 0, []
    while not is_over():
        most = max(most, megabytes(bot.pid))
        if not rolls or (rolls[-1].acknowledged_at and time.monotonic() > rolls[-1].sent_at + 0.05):
            rolls.append(await discord.command(guest(0), "roll", dice="d6"))
        await asyncio.sleep(0.01)
    return most, max(
        (each.acknowledged_at - each.sent_at for each in rolls if each.acknowledged_at), default=0
    )


async def six_at_once(folder, command, data):
    async with StandIn(latency=False) as discord:
        discord.gms.append(GM)
        discord.servers += [SERVER + 1 + number for number in range(AT_ONCE)]
        async with Host(folder, discord).running() as bot:
            await until(lambda: "Ready as" in bot.log())
            end = time.monotonic() + 2
            before, quiet = await watch(discord, bot, lambda: time.monotonic() > end)
            name, option = command
            sent = [
                await discord.command(GM, name, server, **{option: data})
                for server in discord.servers[1:]
            ]

            def are_answered():
                texts = [discord.text(each.message_id) for each in sent]
                return all(text and "Step " not in text for text in texts)

            most, longest = await watch(discord, bot, are_answered)
            assert "Traceback" not in bot.log(), bot.log()
            return {
                "extra_mb": most - before,
                "all_answered_s": time.monotonic() - sent[0].sent_at,
                "longest_roll_s": longest,
                "quiet_roll_s": quiet,
            }


async def uploading(folder):
    figures = {}
    for name, command, data in uploads():
        assert len(data) <= LARGEST_FILE_BYTES
        (folder / name).mkdir()
        measured = await six_at_once(folder / name, command, data)
        figures |= {f"upload_{name}_{key}": value for key, value in measured.items()}
    return figures
