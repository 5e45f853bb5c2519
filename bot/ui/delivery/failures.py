"""Discord's error codes, grouped by what to do about them."""

import aiohttp
import discord

# Anything that sending or editing a message can raise.
DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)

# Acknowledged late or twice, or the token has expired: go through the channel.
TOKEN_GONE = (10062, 40060, 50027, 10015)
# Deleted, too old to edit, or in an archived thread: post it anew.
UNKNOWN_MESSAGE = 10008
MESSAGE_GONE = (UNKNOWN_MESSAGE, 30046, 50083)
UNKNOWN_CHANNEL = 10003
UNKNOWN_SERVER = 10004
NO_ACCESS = 50001
NO_PERMISSION = 50013
# A new message reopens an archived thread, so for a send both of these mean that it is locked.
THREAD_LOCKED = (50083, 160005)
AUTOMOD = 200000
UPLOADS_LIMITED = 400001

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
}


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def cause(error: BaseException) -> str:
    """Describe an error for the log. A timeout or a reset has no words of its own."""
    return str(error) or type(error).__name__


def is_passing(error: BaseException) -> bool:
    """Whether the same request might work later. A lost channel or locked thread will not."""
    return (
        not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
    )


def may_be_for_a_picture(error: BaseException) -> bool:
    """Whether uploads are limited, or it is a bad request whose unknown cause may be one."""
    if not isinstance(error, discord.HTTPException):
        return False
    known = (*TOKEN_GONE, *MESSAGE_GONE, *THREAD_LOCKED, AUTOMOD)
    return error.code == UPLOADS_LIMITED or (error.status == 400 and error.code not in known)


def permission_behind(code: int | None) -> str | None:
    return {
        NO_ACCESS: "View Channel",
        NO_PERMISSION: "Send Messages (in a thread, Send Messages in Threads)",
    }.get(code or 0)


def how_to_mend(code: int) -> str:
    """What a GM can do about a channel that refuses a post with this code."""
    if permission := permission_behind(code):
        return f"Give me {permission} there"
    return "Unlock that thread" if code in THREAD_LOCKED else "Check it with `/gm setup`"
