"""The luck phrase that waits for a member's next bet."""

from collections.abc import Iterable

from bot.dice.stream import LONGEST_PHRASE
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.people.members import member_for
from bot.store.records.matches import Wager
from bot.store.records.people import MEMBERS, Member
from bot.text import limited


def _phrase(typed: str | None) -> str:
    return limited(typed, "A luck phrase", LONGEST_PHRASE)


def keep_phrase(transaction: Transaction, actor: Actor, typed: str) -> str | None:
    """Keep a phrase for the next bet, in place of any other. A blank one leaves none."""
    member = member_for(transaction, actor.user)
    member.next_luck = _phrase(typed) or None
    MEMBERS.update(transaction, member)
    return member.next_luck


def phrase_for_bet(transaction: Transaction, member: Member, typed: str | None) -> str:
    """The phrase typed with the bet, or else the kept one, which is then used up."""
    phrase = _phrase(typed) if typed else ""
    if not phrase and member.next_luck:
        phrase, member.next_luck = member.next_luck, None
        MEMBERS.update(transaction, member)
    return phrase


def return_phrases(transaction: Transaction, wagers: Iterable[Wager]) -> None:
    """Keep again the phrases of bets that met no dice, unless another is waiting."""
    for wager in wagers:
        if wager.luck and wager.member_id:
            member = MEMBERS.one(transaction, wager.member_id)
            member.next_luck = member.next_luck or wager.luck
            MEMBERS.update(transaction, member)
