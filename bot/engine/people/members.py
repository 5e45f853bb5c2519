"""Finding the member and character behind a Discord user, and welcoming new ones."""

import json
from dataclasses import dataclass
from functools import cached_property

from bot.dice.stream import keyed_hash, new_seed
from bot.engine.core.transaction import Actor, Transaction, User
from bot.errors import Refusal
from bot.money import MINA
from bot.store import ledger
from bot.store.queries.people import has_sheet_rows
from bot.store.records import people
from bot.store.records.claims import SHEET_ROWS, SheetRow
from bot.store.records.cuts import LOSSES, Losses
from bot.store.records.people import CHARACTERS, KEPT_CHARACTERS, MEMBERS, Character, Member
from bot.store.records.servers import SERVERS
from bot.text import LONGEST_NAME, clip, tidy
from bot.text.names import find_by_name, name_key, player_key, search_key

NAMELESS = "Guest"


@dataclass
class Guest:
    """A member, as one of their characters."""

    member: Member
    character: Character

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def purse(self) -> str:
        return ledger.purse(self.character.id)

    @property
    def person(self) -> people.Person:
        who, member = self.character, self.member
        return people.Person(
            who.name, member.user_id, member.id, who.portrait, who.follows_member, who.hidden
        )


def display_name(user: User) -> str:
    return clip(tidy(user.name), LONGEST_NAME) if name_key(user.name) else NAMELESS


def find_member(transaction: Transaction, user_id: int) -> Member | None:
    found = MEMBERS.where(transaction, user_id=user_id)
    return found[0] if found else None


def member_for(transaction: Transaction, user: User) -> Member:
    """Find the member, or on first use make one, with no character and no purse."""
    if member := find_member(transaction, user.id):
        return member
    newcomers = Newcomers(transaction)
    member = newcomers.add_member(user)
    newcomers.save()
    return member


def characters_of(
    transaction: Transaction, member: Member, *, retired: bool = False
) -> list[Character]:
    return CHARACTERS.where(transaction, member_id=member.id, retired=retired)


def named(characters: list[Character], name: str) -> Character | None:
    return find_by_name(name, characters, lambda character: character.name)


def pick(member: Member, characters: list[Character], name: str | None) -> Character:
    """The character of that name, or with no name the active one."""
    if name is None:
        return next(each for each in characters if each.id == member.active_character_id)
    if character := named(characters, name):
        return character
    raise Refusal("no_such_character", typed=name, names=[each.name for each in characters])


def kept_in(
    transaction: Transaction, member: Member, channel_id: int | None
) -> people.KeptCharacter | None:
    return KEPT_CHARACTERS.get(transaction, member.id, channel_id) if channel_id else None


def pick_here(
    transaction: Transaction, member: Member, characters: list[Character], name: str | None
) -> Character:
    """The character of that name, else the one kept where this was asked, else the active one."""
    has_choice = name is None and len(characters) > 1
    if has_choice and (kept := kept_in(transaction, member, transaction.channel_id)):
        return next(each for each in characters if each.id == kept.character_id)
    return pick(member, characters, name)


def guest_for(transaction: Transaction, user: User, character_name: str | None = None) -> Guest:
    """Find whom the user plays. First use makes the member, a character and a starting purse."""
    member = find_member(transaction, user.id)
    if member is None or member.active_character_id is None:
        newcomers = Newcomers(transaction)
        guest = newcomers.add_guest(user, member)
        newcomers.save()
        member, characters = guest.member, [guest.character]
    else:
        characters = characters_of(transaction, member)
    # Looked up before any renaming, since autocomplete offered the old name.
    chosen = named(characters, character_name) if character_name else None
    if stale := out_of_date(characters, user):
        stale.name = display_name(user)
        CHARACTERS.update(transaction, stale)
    return Guest(member, chosen or pick_here(transaction, member, characters, character_name))


def guest_at(transaction: Transaction, member_id: int, channel_id: int | None) -> Guest:
    """A known member, as the character whom they play in that channel."""
    member = MEMBERS.one(transaction, member_id)
    kept = kept_in(transaction, member, channel_id)
    character_id = kept.character_id if kept else member.active_character_id
    return Guest(member, CHARACTERS.one(transaction, character_id))


def guest_as(transaction: Transaction, character_id: int) -> Guest:
    character = CHARACTERS.one(transaction, character_id)
    return Guest(MEMBERS.one(transaction, character.member_id), character)


def out_of_date(characters: list[Character], user: User) -> Character | None:
    """The character that follows this user's display name, if it has fallen behind."""
    follower = next((character for character in characters if character.follows_member), None)
    if follower is None or follower.name == user.name:
        return None
    name = display_name(user)
    is_behind = follower.name != name and named(characters, name) in (None, follower)
    return follower if is_behind else None


def needs_welcome(transaction: Transaction, user: User) -> bool:
    """Whether `welcome` would change anything, so that a look at a purse is seldom a write."""
    member = find_member(transaction, user.id)
    characters = characters_of(transaction, member) if member else []
    return not characters or out_of_date(characters, user) is not None


def welcome(transaction: Transaction, actor: Actor) -> None:
    guest_for(transaction, actor.user)


def fingerprint(key: str, what: int | str) -> str:
    return keyed_hash(key, str(what)).hex()


def fingerprint_key(transaction: Transaction) -> str:
    """The server's key, which is made on first need."""
    server = transaction.server
    if server.fingerprint_key is None:
        server.fingerprint_key = new_seed()
        SERVERS.update(transaction, server)
    return server.fingerprint_key


def player_keys(transaction: Transaction, name: str) -> list[str]:
    """What a sheet's rows for that player are stored under: the name, or else its fingerprint."""
    plain, key = player_key(name), transaction.server.fingerprint_key
    return [plain, fingerprint(key, f"player:{plain}")] if key and plain else [plain]


def username_keys(transaction: Transaction, user: User) -> list[str]:
    return player_keys(transaction, user.username) if user.username else []


def rows_waiting_for(transaction: Transaction, user: User) -> list[SheetRow]:
    return [
        row
        for key in username_keys(transaction, user)
        for row in SHEET_ROWS.where(transaction, player_key=key)
        if row.claimed_by is None
    ]


def once_forgotten(transaction: Transaction, user_id: int) -> people.Forgotten | None:
    key = transaction.server.fingerprint_key
    return people.FORGOTTEN.get(transaction, fingerprint(key, user_id)) if key else None


def starting_purse(transaction: Transaction, user_id: int) -> int:
    is_returning = once_forgotten(transaction, user_id)
    return 0 if is_returning else int(transaction.rules.starting_mina * MINA)


class Newcomers:
    """New members and characters, gathered in memory and stored together by `save`."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._members: list[Member] = []
        self._first_timers: list[Member] = []  # known already, but with no character until now
        self._characters: list[Character] = []
        self._sheet_rows: list[SheetRow] = []
        self._losses: list[Losses] = []
        self._returning: list[tuple[User, people.Forgotten]] = []
        self._first_member_id = MEMBERS.next_number(transaction)
        self._first_character_id = CHARACTERS.next_number(transaction)
        self._starting_purses: dict[int, int] = {}

    @cached_property
    def _has_roster(self) -> bool:
        return has_sheet_rows(self._transaction)

    def _new_member(self, user_id: int | None) -> Member:
        number = self._first_member_id + len(self._members)
        self._members.append(Member(self._transaction.server_id, number, user_id))
        return self._members[-1]

    def add_member(self, user: User) -> Member:
        """Add a member. Only their own act brings back one who was forgotten."""
        forgotten = once_forgotten(self._transaction, user.id)
        if forgotten and self._transaction.user_id not in (None, user.id):
            raise Refusal("stays_forgotten", id=user.id)
        member = self._new_member(user.id)
        if forgotten:
            self._returning.append((user, forgotten))
            # Being forgotten is no way out of a break, or to a second stipend, purse or cut.
            member.break_until, member.stipend_at = forgotten.break_until, forgotten.stipend_at
            member.advance = forgotten.advance
            carried = json.loads(forgotten.losses).items()
            self._losses += [Losses(member.server_id, member.id, *each) for each in carried]
        return member

    def add_guest(self, user: User, known: Member | None, name: str | None = None) -> Guest:
        """Add a member's first character, with the starting purse."""
        member = known or self.add_member(user)
        self._first_timers += [known] if known else []
        character = self.add_character(member, name or display_name(user))
        character.follows_member, member.active_character_id = name is None, character.id
        amount = self._starting_purses[character.id] = starting_purse(self._transaction, user.id)
        member.start_character_id = character.id
        member.advance += amount if self._has_roster else 0
        return Guest(member, character)

    def add_unclaimed(self, name: str, player: str) -> Character:
        """Add an unclaimed character, with a stand-in member so that corrections keep it apart."""
        character = self.add_character(self._new_member(None), name)
        row = SheetRow(character.server_id, character.id, name, player, player_key(player))
        row.search_key = search_key(name)
        self._sheet_rows.append(row)
        return character

    def add_character(self, member: Member, name: str) -> Character:
        number = self._first_character_id + len(self._characters)
        character = Character(member.server_id, number, member.id, name, hidden=member.hidden)
        self._characters.append(character)
        return character

    def save(self) -> None:
        transaction = self._transaction
        MEMBERS.add(transaction, *self._members)
        MEMBERS.update(transaction, *self._first_timers)
        CHARACTERS.add(transaction, *self._characters)
        SHEET_ROWS.add(transaction, *self._sheet_rows)
        LOSSES.add(transaction, *self._losses)
        for user, mark in self._returning:  # a roster may list them by name again
            people.FORGOTTEN.delete(transaction, owner=mark.fingerprint)
            for key in username_keys(transaction, user):  # earlier releases marked these
                people.FORGOTTEN.delete(transaction, fingerprint=key)
        transaction.post(
            [
                ledger.Transfer(f"start:{owner}", ledger.MINT, ledger.purse(owner), amount, "start")
                for owner, amount in self._starting_purses.items()
            ]
        )
