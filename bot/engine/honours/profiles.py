"""A character's titles and record. Looking stores nothing, and reads only running totals."""

from dataclasses import dataclass

from bot.engine.core.transaction import Transaction, User
from bot.engine.people import members
from bot.errors import Refusal
from bot.store.queries import titles
from bot.store.records.honours import ALL_TIME, OVERALL, STANDINGS, Standing, Title
from bot.store.records.people import CHARACTERS, MEMBERS, Character
from bot.text.pages import nearest_page, page_count

TITLES_PER_PAGE = 5


@dataclass(frozen=True)
class Profile:
    character: Character
    titles: list[Title]  # one page, newest first
    title_count: int
    games: list[Standing]  # the most played first


def _cast(transaction: Transaction, member_id: int, hidden_too: bool) -> list[Character]:
    """Those in play, and then the retired, newest first."""
    found = CHARACTERS.where(transaction, member_id=member_id)
    found.sort(key=lambda each: (each.retired, -each.id if each.retired else each.id))
    return [each for each in found if hidden_too or not each.hidden]


def names(transaction: Transaction, user_id: int, hidden_too: bool) -> list[str]:
    member = members.find_member(transaction, user_id)
    cast = _cast(transaction, member.id, hidden_too) if member else []
    return list(dict.fromkeys(each.name for each in cast))


def _not_found(typed: str, cast: list[Character], is_own: bool) -> Refusal:
    if is_own:
        return Refusal("no_such_profile", typed=typed)
    return Refusal("no_such_character", typed=typed, names=[each.name for each in cast])


def profile(transaction: Transaction, user: User, name: str | None, is_own: bool) -> Profile:
    """The named character's, or that of whom the user plays here. Only they see a hidden one."""
    member = members.find_member(transaction, user.id)
    if member is None or member.active_character_id is None:
        stranger = Character(transaction.server_id, 0, 0, members.display_name(user))
        if name and not members.named([stranger], name):
            raise _not_found(name, [stranger], is_own)
        return Profile(stranger, [], 0, [])
    in_play = members.characters_of(transaction, member)
    shown = [each for each in in_play if is_own or not each.hidden]
    # Looked up before any renaming, since the old name was suggested.
    chosen = members.named(shown, name) if name else None
    if stale := members.out_of_date(in_play, user):
        stale.name = members.display_name(user)
    if name:
        chosen = chosen or members.named([*shown, *_cast(transaction, member.id, is_own)], name)
    elif shown:
        # Another takes the place of one who is hidden, with nothing to show it.
        playing = members.pick_here(transaction, member, in_play, None)
        chosen = playing if playing in shown else shown[0]
    if chosen:
        return _profile_of(transaction, chosen, 0)
    if name and shown:
        raise _not_found(name, shown, is_own)
    raise Refusal("profiles_hidden", name=user.name)


def profile_page(transaction: Transaction, user_id: int, character_id: int, page: int) -> Profile:
    """The profile that a button leads to, if that user may still see it."""
    character = CHARACTERS.numbered(transaction, character_id)
    owner_id = character and MEMBERS.one(transaction, character.member_id).user_id
    if not character or not owner_id or (character.hidden and owner_id != user_id):
        raise Refusal("profile_gone")
    return _profile_of(transaction, character, page)


def title_pages(title_count: int) -> int:
    return page_count(range(title_count), TITLES_PER_PAGE)


def _profile_of(transaction: Transaction, character: Character, page: int) -> Profile:
    count = titles.count_of(transaction, character.id)
    skip = nearest_page(page, title_pages(count)) * TITLES_PER_PAGE
    held = titles.newest_of(transaction, character.id, TITLES_PER_PAGE, skip) if count else []
    totals = STANDINGS.where(transaction, character_id=character.id, season=ALL_TIME)
    games = [each for each in totals if each.game != OVERALL and (each.wins or each.losses)]
    games.sort(key=lambda each: each.wins + each.losses, reverse=True)
    return Profile(character, held, count, games)
