"""The names of a game, its bets and its faces, which are shown everywhere without escaping."""

from bot.errors import Refusal
from bot.games import BUILT_IN
from bot.games.own.reading.text import brief
from bot.text import isolated, plain, tidy
from bot.text.names import name_key, search_key

LONGEST_GAME_NAME = 32
LONGEST_BET_NAME = 20
LONGEST_FACE = 16
_TAKEN = {*BUILT_IN, "richest", "winnings", "wins", "titles"}  # as `/leaderboard by:` has these


def checked_name(text: str, longest: int) -> str:
    name = tidy(text)
    if len(name) > longest:
        raise Refusal("card_name_too_long", word=brief(name), most=longest)
    if not name_key(name):
        raise Refusal("card_name_unseen")
    for end, mark in enumerate(name, 1):
        # With the mark after it, since only a space makes `1.` the start of a list.
        so_far = name[: end + (name[end : end + 1] == " ")]
        if mark in ":#/`" or plain(so_far) != isolated(so_far):
            if mark == "`":
                raise Refusal("card_name_has_backtick")
            raise Refusal("card_name_has_mark", word=brief(name), mark=mark)
    return name


def game_name(text: str) -> str:
    name = checked_name(text, LONGEST_GAME_NAME)
    if (key := "".join(filter(str.isalnum, search_key(name)))) in _TAKEN:
        raise Refusal("card_name_taken", taken=key)
    return name
