"""A table's board: round after round on one message, or a card with Play."""

from dataclasses import replace

from bot.engine.matches.offers import Offer
from bot.engine.matches.view import DEFAULT_DEALER_NAME, MatchView
from bot.engine.tables import view as waiting
from bot.engine.tables.view import TableView
from bot.money import figure, signed
from bot.store.records.matches import Status
from bot.store.records.people import Person
from bot.text import moment
from bot.ui import button_ids as ids
from bot.ui.boards import ending, frame, payouts, stakes, table_controls, voice
from bot.ui.boards.games import game_board
from bot.ui.boards.games.base import Play
from bot.ui.boards.layout import Layout, fitted, joined
from bot.ui.boards.renaming import (
    Namer,
    namer,
    people_in,
    shortener,
    unnamed,
    unnamed_bank,
    unnamed_tavern,
    with_people,
    without_names,
)
from bot.ui.card import GREY, SUCCESS, Card, button
from bot.ui.names import NO_BREAK, in_brief, named, short
from bot.ui.narration import Narrator

_BETS_WENT_BACK = "The bets on the next round went back."


def render(
    shown: TableView, narrator: Narrator, *, pictures: bool = True, names: bool = True
) -> Card:
    """Build a table's board. It draws, so call it off the event loop."""
    shown = _told_apart(shown) if names else _without_names(shown)
    offer = shown.offer
    if offer is None or not (shown.is_open or shown.latest):
        closed = f"{shown.game.title}: this table has closed."
        return Card(f"{closed} {_BETS_WENT_BACK}" if shown.table.bets_went_back else closed, GREY)
    if not shown.game.has_bank:
        return _play_card(shown, offer, pictures)
    latest, dealer = shown.latest, offer.dealer or shown.house
    board, rules = game_board(latest.game if latest else shown.next_game), shown.next_rules
    play = frame.play_of(latest, board) if latest else board.empty_table(rules, short(dealer))
    is_struck_out = latest and latest.status in ending.UNPLAYED
    picture = play.picture() if pictures and play.picture and not is_struck_out else None
    said = voice.of_table(shown, play, narrator)
    people = [each for match in _rounds(shown) for each in people_in(match)] + _staff_of(shown)

    def lay_out(longest_name: int) -> Layout:
        cut = _with_people(shown, shortener(people, longest_name))
        assert cut.offer is not None
        return Layout(
            colour=board.colour if shown.is_open else GREY,
            headline=_headline(latest) if latest else "",
            header=[_heading(cut), _terms(cut, cut.offer), _staff(cut, cut.offer)],
            voice=said,
            dealer=dealer if pictures else None,
            play=_round(cut, cut.latest) if cut.latest else play,
            picture=picture,
            featured=None,
            money=_money(cut, cut.offer),
            clock="",
            rows=table_controls.rows(shown),
            per_row=table_controls.WIDEST_ROW,
        )

    return fitted(lay_out, f"{offer.game.family}.png")


def _rounds(shown: TableView) -> list[MatchView]:
    return [*filter(None, (shown.latest, shown.upcoming))]


def _staff_of(shown: TableView) -> list[Person]:
    return [*filter(None, (shown.offer.dealer, shown.offer.bank))] if shown.offer else []


def _told_apart(shown: TableView) -> TableView:
    return _with_people(shown, namer(_rounds(shown), _staff_of(shown)))


def _with_people(shown: TableView, rename: Namer) -> TableView:
    rounds, offer = (shown.latest, shown.upcoming), shown.offer
    latest, upcoming = (match and with_people(match, rename) for match in rounds)
    if offer:
        dealer, bank = (person and rename(person) for person in (offer.dealer, offer.bank))
        offer = replace(offer, dealer=dealer, bank=bank)
    return replace(shown, latest=latest, upcoming=upcoming, offer=offer)


def _without_names(shown: TableView) -> TableView:
    latest, upcoming = (match and without_names(match) for match in (shown.latest, shown.upcoming))
    shown, offer = replace(shown, latest=latest, upcoming=upcoming), shown.offer
    if offer is None:
        return shown
    dealer = offer.dealer and replace(offer.dealer, name=DEFAULT_DEALER_NAME)
    bank = offer.bank and unnamed_bank(offer.bank)
    game = offer.game.without_words()
    offer = replace(offer, game=game, dealer=dealer, bank=bank, currency=unnamed(offer.currency))
    offer = replace(offer, tavern=unnamed_tavern(offer.tavern))
    return replace(shown, game=game, house=Person(DEFAULT_DEALER_NAME), offer=offer)


def _headline(match: MatchView) -> str:
    """A round's result. It stands above the table's name, so it says what was called off."""
    result = ending.headline(match)
    return f"Round {result[:1].lower()}{result[1:]}" if match.status in ending.UNPLAYED else result


def _heading(shown: TableView) -> str:
    closed = " · closed" if shown.table.closed else ""
    return f"### {game_board(shown.game).emoji} {shown.game.title} table{closed}"


def _terms(shown: TableView, offer: Offer) -> str:
    table = shown.table
    if table.closed:
        return ""
    terms = stakes.in_brief(shown.stakes or offer.stakes, offer.currency)
    closing = f" · closes {moment(table.closes_at)}" if table.closes_at else ""
    return f"-# {' · '.join([terms, *_manner(shown, offer)])}{closing}"


def _manner(shown: TableView, offer: Offer) -> list[str]:
    return ["by posts"] * offer.by_post + ["in threads too"] * shown.table.covers_threads


def _staff(shown: TableView, offer: Offer) -> str:
    parts = [f"{named(offer.dealer)} deals"] if offer.dealer else []
    if offer.dealer and shown.table.is_dealer_away:
        parts = [_away(offer.dealer)]
    # The table's cut is that of its present bank, which the next round may not have.
    elif offer.dealer and shown.table.dealer_cut and shown.bank == offer.bank:
        parts[0] += f" for {shown.table.dealer_cut}%"
    if shown.bank:
        parts.append(f"{named(shown.bank)} banks")
    elif offer.dealer:
        parts.append("the house banks")
    return " · ".join(parts)


def _away(dealer: Person) -> str:
    return f"{named(dealer)} is away, so the bot deals"


def _banks(bank: Person | None) -> str:
    return f"{in_brief(bank) if bank else 'the house'} banks"


def _own_terms(shown: TableView, match: MatchView) -> list[str]:
    """A round's terms where they differ from the heading's, which are for a bet placed now."""
    bank, own = match.bank.person if match.bank else None, []
    if match.stakes and match.stakes != shown.stakes and not shown.table.closed:
        own.append(stakes.in_brief(match.stakes, match.currency))
    if bank != shown.bank and (match.is_open or bank is None):  # a bank's result names it
        own.append(_banks(bank))
    return own


def _round(shown: TableView, match: MatchView) -> Play:
    board = game_board(match.game)
    play = frame.play_of(match, board)
    lines = [f"-# {' · '.join([match.title, *_own_terms(shown, match)])}", *play.lines]
    if match.is_open and match.terms:
        lines.append(f"Staked: {stakes.by_name(match, figure)}")
        if match.game.bets[1:]:  # with their names, it can fill half a screen
            play = replace(play, spare=[*play.spare, lines[-1]])
    return replace(play, lines=[*lines, frame.status_of(match, board)])


def _money(shown: TableView, offer: Offer) -> list[list[str]]:
    """Ways to give the payouts and the next bets, which the briefest only adds up."""
    paid, next_round = _paid(shown.latest), _next_round(shown, offer)
    in_all = _next_round(shown, offer, stakes.in_all)
    return [*([*way, *next_round] for way in paid), [*paid[-1], *in_all]]


def _paid(match: MatchView | None) -> list[list[str]]:
    """Ways to list what a round paid. The fullest is left out, as a table is read at a glance."""
    if match is None or match.status != Status.FINISHED:
        return [[], [], []]  # so that adding up the next bets is a last resort
    bank = match.bank
    gain = [f"-# {in_brief(bank.person)}'s bank{NO_BREAK}{signed(bank.gain)}"] if bank else []
    _, brief, *briefer = payouts.ways_to_list(match)
    return [[*way, *gain] for way in (brief, brief, *briefer)]


def _next_round(
    shown: TableView, offer: Offer, list_bets: stakes.Lister = stakes.by_name
) -> list[str]:
    table, upcoming = shown.table, shown.upcoming
    if table.closed:
        closed = "This is the last round." if shown.in_hand else "The table has closed."
        return [closed, *[f"-# {_BETS_WENT_BACK}"] * table.bets_went_back]
    if shown.is_bank_broke and offer.tavern:
        return ["⚠️ The till cannot cover a bet.", "-# Anybody can fill it, with `/tavern deposit`."]
    if shown.is_bank_broke and offer.bank:
        return [
            f"⚠️ {named(offer.bank)} could not cover another bet.",
            "-# Bet again once they can, or the bank changes hands.",
        ]
    if upcoming is None:
        return [] if shown.in_hand else [_invitation(shown)]
    lines = [f"**Next bets:** {list_bets(upcoming, figure)}"]
    when = moment(upcoming.deadline or 0)
    if table.waiting_for == waiting.DEALER and offer.dealer:
        to_begin = f"{named(offer.dealer)} to begin. Time runs out {when}."
        lines.append(f"⏳ {frame.held(offer.dealer, when) if upcoming.is_held else to_begin}")
    elif table.waiting_for != waiting.ROUND_IN_HAND:
        lines.append(f"⏳ It begins {when}.")
    is_new_card = upcoming.game.definition != offer.game.definition
    if is_new_card or (shown.stakes, shown.bank) != (offer.stakes, offer.bank):
        terms = "new rules · " * is_new_card + stakes.in_brief(offer.stakes, offer.currency)
        lines.append(f"-# After it: {terms} · {_banks(offer.bank)}")
    return lines


def _invitation(shown: TableView) -> str:
    """Bets with names have no amount on their buttons, so it is given here."""
    least, most = shown.stakes.limits if shown.stakes and shown.stakes.limits else (0, 0)
    if len(shown.game.bets) == 1 or least == most:
        return "Press a bet to be in the next round."
    return f"Press a bet, for your last stake here or else {least:,}."


def _play_card(shown: TableView, offer: Offer, pictures: bool) -> Card:
    table, dealer = shown.table, offer.dealer or Person("")
    lines = [
        _heading(shown),
        game_board(offer.game).in_brief(),
        f"-# {stakes.in_full(offer.stakes, offer.currency)}",
        f"{_away(dealer)}." if table.is_dealer_away else "",
        f"{named(dealer)} deals." if table.dealing_id else "",
        " · ".join(_manner(shown, offer)).capitalize(),
        f"-# Closes {moment(table.closes_at)}" if table.closes_at else "",
    ]
    card = Card(colour=game_board(offer.game).colour)
    card.text(joined(lines), dealer.portrait if pictures else None, dealer.name)
    play = button("Play", ids.PlayAtTable(table.game, table.number), SUCCESS)
    return card.buttons(
        [play, button("Rules", ids.Rules(table.game)), *table_controls.for_dealer(shown)]
    )
