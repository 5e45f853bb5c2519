"""Turning an uploaded picture into a small portrait. Discord's links expire, so we keep bytes."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import discord

from bot.errors import Refusal
from bot.ui.pictures import shrinking

LARGEST_UPLOAD_BYTES = 10 * 1024 * 1024
LONGEST_SECONDS = 30

# One at a time, so that the cap on each is the cap on all.
_THREAD = ThreadPoolExecutor(1, "portraits")


async def portrait_from(upload: discord.Attachment | None) -> bytes | None:
    if upload is None:
        return None
    if upload.size > LARGEST_UPLOAD_BYTES:
        raise Refusal("portrait_too_heavy")
    return await asyncio.get_running_loop().run_in_executor(_THREAD, shrink, await upload.read())


def shrink(data: bytes) -> bytes:
    program = [sys.executable, "-P", shrinking.__file__]
    try:
        done = subprocess.run(program, input=data, capture_output=True, timeout=LONGEST_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal("portrait_too_large") from None
    if done.returncode == shrinking.TOO_LARGE:
        raise Refusal("portrait_too_large")
    if done.returncode:
        raise Refusal("portrait_unreadable")
    return done.stdout
