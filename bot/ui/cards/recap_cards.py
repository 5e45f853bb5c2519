"""A channel's last hours, in a few lines fit to post."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.engine.matches.recap import MOST_HOURS, Closest, Crowning, Recap, Streak, Win
from bot.engine.matches.view import DEFAULT_DEALER_NAME
from bot.games import title_of
from bot.games.game import AnyGame, Outcome
from bot.money import Currency, signed
from bot.text import clip, counted, listed, listed_in_part, moment, plain
from bot.text.names import name_key
from bot.ui import button_ids as ids
from bot.ui.card import GREY, Card, button
from bot.ui.names import bold, named, short
from bot.wording import say

# With the longest names, these keep the whole within one message.
MOST_NAMED = 3
MOST_RANKED = 5
LONGEST_SHOWN_CAPTION = 40
HOUSE = "the house"
_VERBS = {Outcome.WON: "beat", Outcome.LOST: "lost to", Outcome.TIED: "tied with"}

Names = dict[int | None, str]


def recap_card(recap: Recap, span: str | None = None) -> Card:
    """Build the recap. It compares every guest's name, so call it off the event loop."""
    if not (recap.games or recap.crownings):
        return _quiet_room(recap)
    names = _names(recap)
    opening = f"{_played(recap)} {_staff(recap, names)}".strip()
    card = Card(f"### 🍺 The {span or _span(recap)} at the tables\n{opening}")
    moments = [_crowning(each, names, recap.currency) for each in recap.crownings]
    if recap.biggest_win:
        moments.append(_biggest_win(recap.biggest_win, names, recap.currency))
    if recap.longest_streak:
        moments.append(_longest_streak(recap.longest_streak, names))
    if recap.closest:
        moments.append(_closest(recap.closest, names, recap))
    footnote = f"-# In this channel, as of <t:{round(recap.until)}:f>"
    for lines in (moments, _reckoning(recap, names)):
        if lines:
            card.divider().lines(lines, spare=len(footnote) + 50)
    return card.text(footnote)


def _quiet_room(recap: Recap) -> Card:
    last = recap.last_played_at
    if last is None:
        return Card(summary(recap), GREY)
    told = f"{summary(recap)} The last was {moment(last)}"
    if last <= recap.until - MOST_HOURS * 3600:
        return Card(f"{told}, longer ago than a recap looks back.", GREY)
    card = Card(f"{told}.\n-# `hours` looks further back, up to {MOST_HOURS}.", GREY)
    return card.buttons([button("Look back to it", ids.LookBack())])


def summary(recap: Recap) -> str:
    """Sum up with no user's text, for a quiet room or for when AutoMod objects."""
    if not recap.games:
        return f"A quiet room: no game was played out here in the {_span(recap)}."
    return f"{_played(recap)} This server's AutoMod would not let me post the rest."


def _names(recap: Recap) -> Names:
    """Name each character. Namesakes are told apart by member, and one member's by a number."""
    namesakes = defaultdict(list)
    for character_id, person in sorted(recap.cast.items()):
        namesakes[name_key(short(person))].append((character_id, person))
    taken = {name_key(HOUSE), name_key(short(recap.house_dealer))}
    names: Names = {None: HOUSE}
    for key, group in namesakes.items():
        seen: Counter[int | None] = Counter()
        for character_id, person in group:
            seen[person.user_id] += 1
            nth = f" {seen[person.user_id]}" if seen[person.user_id] > 1 else ""
            whose = f" (<@{person.user_id}>{nth})" if len(group) > 1 or key in taken else ""
            names[character_id] = named(person) + whose
    return names


def _some(characters: Sequence[int | None], names: Names) -> str:
    return listed_in_part([names[each] for each in characters], MOST_NAMED)


def _span(recap: Recap) -> str:
    return "last hour" if recap.hours == 1 else f"last {recap.hours} hours"


def _so_many(game: AnyGame, count: int) -> str:
    if game.has_referee:
        return counted(count, game.name)
    return f"{counted(count, 'round' if game.has_bank else 'game')} of {game.title}"


def _played(recap: Recap) -> str:
    parts = [_so_many(recap.game_by_name[name], count) for name, count in recap.games.most_common()]
    if not parts:
        return "No game was played out."
    return f"{counted(recap.guests, 'guest')} sat down to {listed(parts)}."


def _staff(recap: Recap, names: Names) -> str:
    if recap.house_dealer != DEFAULT_DEALER_NAME:
        names = names | {None: named(recap.house_dealer)}
    dealers = _some([each for each, _ in recap.dealt.most_common()], names)
    banks = _some([each for each, _ in recap.banked.most_common()], names)
    parts = [f"Dealt by {dealers}."] if dealers else []
    parts += [f"Banked by {banks}."] if banks else []
    return " ".join(parts)


def _crowning(crowning: Crowning, names: Names, currency: Currency) -> str:
    prize = f", and took {currency.amount(crowning.prize)}" if crowning.prize else ""
    won = f"won {bold(crowning.tournament)} from a field of {crowning.entrants}"
    return f"🏆 {names[crowning.champion]} {won}{prize}."


def _biggest_win(win: Win, names: Names, currency: Currency) -> str:
    each = " each" if len(win.winners) > 1 else ""
    where = "backing the winner of" if win.from_the_crowd else "at"
    about = f", “{plain(clip(win.caption, LONGEST_SHOWN_CAPTION))}”" if win.caption else ""
    return (
        f"💰 Biggest win: {_some(win.winners, names)} made {currency.amount(win.gain)}{each} "
        f"{where} {title_of(win.game)} #{win.number}{about}."
    )


def _longest_streak(streak: Streak, names: Names) -> str:
    each = " each" if len(streak.holders) > 1 else ""
    return f"🔥 Longest streak: {_some(streak.holders, names)}{each} won {streak.wins:,} in a row."


def _closest(closest: Closest, names: Names, recap: Recap) -> str:
    rivals = _some(closest.rivals, names)
    if closest.rival_is_bank and recap.tavern:
        rivals = named(recap.tavern)
    elif closest.rival_is_bank and any(closest.rivals):
        rivals = f"the bank of {rivals}"
    return (
        f"⚖️ Closest finish: {_some(closest.side, names)} {_VERBS[closest.outcome]} {rivals} "
        f"at {title_of(closest.game)} #{closest.number}, {say(closest.how, recap.currency)}."
    )


def _reckoning(recap: Recap, names: Names) -> list[str]:
    ranked = sorted(recap.gains.items(), key=lambda pair: -abs(pair[1]))
    # The space does not break, so that a figure stays beside its name on a phone.
    up = [f"{names[each]}\u00a0{signed(gain)}" for each, gain in ranked if gain > 0]
    down = [f"{names[each]}\u00a0{signed(gain)}" for each, gain in ranked if gain < 0]
    even = [each for each, gain in ranked if gain == 0]
    lines = [f"📈 Up: {listed_in_part(up, MOST_RANKED)}"] if up else []
    lines += [f"📉 Down: {listed_in_part(down, MOST_RANKED)}"] if down else []
    lines += [f"🤝 Broke even: {_some(even, names)}"] if even else []
    if gain := recap.house_gain:
        verb = "took" if gain > 0 else "lost"
        house = bold(recap.tavern) if recap.tavern else "The house"
        lines.append(f"🏠 {house} {verb} {recap.currency.amount(abs(gain))}.")
    return lines
