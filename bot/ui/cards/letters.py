"""Putting the outbox's messages into words."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from bot.engine.core import outbox
from bot.engine.economy.log import LogLine
from bot.engine.honours.seasons import Summary
from bot.engine.matches.gms_rulings import Wanted
from bot.engine.matches.recap import Recap
from bot.engine.matches.results import Result
from bot.engine.matches.scene import SceneLine
from bot.engine.moving_in.claims import EndedClaim
from bot.engine.moving_in.evidence import WeighedClaim
from bot.engine.moving_in.removing import RemovalRequest
from bot.engine.tables.nights import Invitation
from bot.engine.tournaments.news import BoutsCalled, Ending
from bot.facts import Fact
from bot.games import BUILT_IN
from bot.money import Currency
from bot.ui.boards.renaming import UNNAMED, unnamed
from bot.ui.card import Card
from bot.ui.cards import (
    board_notes,
    cast_cards,
    leaderboard_cards,
    log_cards,
    opening_cards,
    recap_cards,
)
from bot.ui.stories import result_lines, scene_lines, tournament_news
from bot.wording import say


class Letter(NamedTuple):
    # What pings is plain text, since a ping in a card reaches a phone as an empty notification.
    content: str | Card
    pings: Collection[int] = ()
    replaces: int | None = None  # a message that is rewritten as this card, in place of a new one
    role_id: int | None = None  # to ping
    pings_everyone: bool = False


def _unnamed(fact: Fact) -> Fact:
    blank = {"name": UNNAMED, "names": [UNNAMED], "item": "drink"}
    if all(fact.values.get("title") != game.title for game in BUILT_IN.values()):
        blank["title"] = "games"  # a GM wrote it
    return Fact(fact.kind, **fact.values | blank)


def _sentences(facts: list[Fact], currency: Currency, names: bool) -> list[str]:
    return [say(fact if names else _unnamed(fact), currency) for fact in facts]


def _notice(notice: dict[str, Any], currency: Currency, names: bool) -> Letter:
    return Letter(Card("\n".join(_sentences(notice["lines"], currency, names))))


def _scene_line(line: SceneLine, currency: Currency, names: bool) -> Letter:
    return Letter(scene_lines.text_of(line, names=names), line.called)


def _result(result: Result, currency: Currency, names: bool) -> Letter:
    return Letter(result_lines.text_of(result, names=names), result.called)


def _bouts_called(news: BoutsCalled, currency: Currency, names: bool) -> Letter:
    return Letter(*tournament_news.call(news, names=names))


def _tournament_ended(news: Ending, currency: Currency, names: bool) -> Letter:
    return Letter(*tournament_news.ending(news, names=names))


def _ruling_wanted(wanted: Wanted, currency: Currency, names: bool) -> Letter:
    return Letter(board_notes.ruling_wanted(*wanted), role_id=wanted.gm_role_id)


def _log_entry(post: tuple[LogLine, list[Fact]], currency: Currency, names: bool) -> Letter:
    line, more = post
    entry = log_cards.entry_text(line, currency) if names else log_cards.bare_entry(line)
    return Letter(Card("\n".join([entry, *_sentences(more, currency, names)])))


def _claim(waiting: WeighedClaim, currency: Currency, names: bool) -> Letter:
    if not names:
        return Letter(Card(f"<@{waiting.user_id}> claims a character: `/gm character unclaimed`."))
    return Letter(cast_cards.call_for_gms(waiting, currency))


def _claim_ended(ended: EndedClaim, currency: Currency, names: bool) -> Letter:
    return Letter(cast_cards.ended_claim(ended, names=names), replaces=ended.post_id)


def _rows_left(request: RemovalRequest, currency: Currency, names: bool) -> Letter:
    return Letter(cast_cards.request_card(request, currency, names=names))


def _season(summary: Summary, currency: Currency, names: bool) -> Letter:
    return Letter(leaderboard_cards.season_post(summary, currency, names=names))


def _invitation(invited: Invitation, currency: Currency, names: bool) -> Letter:
    text = opening_cards.invitation(invited, names=names)
    if invited.role_id == invited.table.server_id:
        return Letter(text, pings_everyone=True)
    return Letter(text, role_id=invited.role_id)


def _recap(recap: Recap, currency: Currency, names: bool) -> Letter:
    if not names:
        return Letter(Card("AutoMod would not let me post the night's recap. `/recap` shows it."))
    return Letter(recap_cards.recap_card(recap, "night"))


def _board_undone(board: dict[str, Any], currency: Currency, names: bool) -> Letter:
    return Letter(board_notes.undone(), replaces=board["post_id"])


def _lost_answer(told: dict[str, Any], currency: Currency, names: bool) -> Letter:
    """The answer may have been private, so none of it is given."""
    sentences = _sentences(told["lost"], currency, names)
    return Letter(" ".join([f"<@{told['user']}>", *sentences]), [told["user"]])


_WRITERS: dict[str, Callable[[Any, Currency, bool], Letter]] = {
    outbox.NOTICE: _notice,
    outbox.SCENE_LINE: _scene_line,
    outbox.RESULT: _result,
    outbox.RULING_WANTED: _ruling_wanted,
    outbox.BOUTS_CALLED: _bouts_called,
    outbox.TOURNAMENT_ENDED: _tournament_ended,
    outbox.LOG_ENTRY: _log_entry,
    outbox.CLAIM: _claim,
    outbox.CLAIM_ENDED: _claim_ended,
    outbox.ROWS_LEFT: _rows_left,
    outbox.SEASON: _season,
    outbox.INVITATION: _invitation,
    outbox.RECAP: _recap,
    outbox.BOARD_UNDONE: _board_undone,
    outbox.LOST_ANSWER: _lost_answer,
}


def letter_for(topic: str, content: Any, currency: Currency, *, names: bool) -> Letter:
    """Without `names`, for AutoMod's sake, it has no user's text."""
    return _WRITERS[topic](content, currency if names else unnamed(currency), names)
