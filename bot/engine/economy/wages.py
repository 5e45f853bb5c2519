"""Setting wages: an amount for a role every so many days, from the mint or from a till."""

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log
from bot.engine.people.keys import check_may_keep
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.records.money import Entry
from bot.store.records.taverns import Tavern
from bot.store.records.wages import THE_MINT, WAGES, Wage

MOST_WAGES = 25  # from the mint, and from each till
USUAL_DAYS, MOST_DAYS = 7, 366


def wages_of(transaction: Transaction, tavern: Tavern | None) -> list[Wage]:
    """Those that its till pays or, with no tavern, the mint."""
    return WAGES.where(transaction, tavern=tavern.number if tavern else THE_MINT)


def earners(wage: Wage) -> Fact:
    """Who earns it. Discord would draw a mention of @everyone's role as "@@everyone"."""
    is_for_all = wage.role_id == wage.server_id
    return Fact("every_member") if is_for_all else Fact("role_holders", role=wage.role_id)


def terms(wage: Wage) -> Fact:
    if wage.days == 1:
        return Fact("daily_wage", amount=wage.amount, earners=earners(wage))
    return Fact("wage_terms", amount=wage.amount, earners=earners(wage), days=wage.days)


def set_wage(
    transaction: Transaction,
    actor: Actor,
    tavern: Tavern | None,
    role_id: int,
    amount: int,
    days: int = USUAL_DAYS,
) -> Entry:
    """Set a wage from the tavern's till or, for a GM, from the mint. An amount of 0 ends it."""
    if tavern:
        check_may_keep(transaction, actor, tavern)
    if not 1 <= days <= MOST_DAYS:
        raise Refusal("wage_days", most=MOST_DAYS)
    payer = tavern.number if tavern else THE_MINT
    wage = Wage(transaction.server_id, payer, role_id, amount, days)
    is_new = WAGES.get(transaction, payer, role_id) is None
    if amount:
        if is_new and len(wages_of(transaction, tavern)) >= MOST_WAGES:
            raise Refusal("too_many_wages", most=MOST_WAGES)
        WAGES.put(transaction, wage)
        detail = Fact("wage_set", terms=terms(wage))
    elif is_new:
        raise Refusal("no_such_wage", earners=earners(wage))
    else:
        WAGES.delete(transaction, tavern=payer, role_id=role_id)
        detail = Fact("wage_ended", earners=earners(wage))
    if tavern:
        detail = Fact("from_till", change=detail, name=tavern.name)
    entry = log.record(transaction, actor, "tavern" if tavern else "rule", detail, None)
    return log.post(transaction, entry)
