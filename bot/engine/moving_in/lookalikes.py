"""Finding the known character whom a new row may be, among those that the file leaves out."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from bot.engine.core.transaction import Transaction
from bot.engine.people.members import player_keys
from bot.rosters.export import character_in
from bot.rosters.roster import Row
from bot.store.queries.imports import Known, known_characters, remembered
from bot.text.names import name_key

_LEAST_LIKENESS = 0.75
_END_LETTERS = 2  # a slip seldom spoils both ends of a name
_MOST_COMPARISONS = 50_000  # on each sort of shelf, for all the rows together


class Lookalike(NamedTuple):
    row: Row
    known: Known
    balance: int


def _ends(key: str) -> list[Hashable]:
    return [("start", key[:_END_LETTERS]), ("end", key[-_END_LETTERS:])]


class _Unlisted:
    """The characters that the file leaves out, shelved by each thing that a row may share."""

    def __init__(self, transaction: Transaction, left_out: list[Known], depth: int) -> None:
        self._transaction, self._depth = transaction, depth
        self._rows = remembered(transaction, [each.character_id for each in left_out])
        # A roster's purse lives on with a retired character's heir, and must not be paid again.
        left_out = [each for each in left_out if not each.retired or self._was_imported(each)]
        self._by_id = {each.character_id: each for each in left_out}
        self._by_name: dict[Hashable, list[Known]] = defaultdict(list)
        self._by_owner: dict[Hashable, list[Known]] = defaultdict(list)
        self._by_end: dict[Hashable, list[Known]] = defaultdict(list)
        self.taken: set[int] = set()
        # A shelf is read from its end, where the oldest of a roster's characters in play are.
        left_out.sort(key=lambda it: (self._was_imported(it), not it.retired, -it.character_id))
        for each in left_out:
            for key in self._names(each):
                self._by_name[key].append(each)
                for end in _ends(key) if self._was_imported(each) else ():
                    self._by_end[end].append(each)
            for owner in self._owners(each):
                self._by_owner[owner].append(each)

    def _was_imported(self, known: Known) -> bool:
        return known.sheet_name is not None or known.character_id in self._rows

    def _names(self, known: Known) -> set[str]:
        row = self._rows.get(known.character_id)
        return {name_key(name) for name in {known.name, known.sheet_name, row and row.name} if name}

    def _owners(self, known: Known) -> set[int | str | None]:
        row = self._rows.get(known.character_id)
        return {known.user_id, known.player_key, row.user_id if row else None} - {None}

    def _owners_in(self, row: Row) -> list[Hashable]:
        """Its id and its player. Rows with neither count as one player's."""
        has_player = row.member_name or not row.user_id
        players = player_keys(self._transaction, row.member_name) if has_player else []
        return [row.user_id, *players] if row.user_id else [*players]

    def _free(
        self, shelves: dict[Hashable, list[Known]], keys: Iterable[Hashable]
    ) -> Iterator[Known]:
        for key in keys:
            shelf = shelves.get(key, [])
            while len(shelf) > 1 and shelf[-1].character_id in self.taken:
                shelf.pop()
            nearest = reversed(shelf[-self._depth :])
            yield from (each for each in nearest if each.character_id not in self.taken)

    def _exported(self, row: Row) -> Known | None:
        number = character_in(self._transaction.server_id, row.purse_id) or 0
        return None if number in self.taken else self._by_id.get(number)

    def _namesakes(self, row: Row) -> Iterator[Known]:
        return self._free(self._by_name, [name_key(row.character or "")])

    def _own(self, row: Row) -> Iterator[Known]:
        return self._free(self._by_owner, self._owners_in(row))

    def _closest(self, row: Row, among: Iterable[Known]) -> Known | None:
        likeness: dict[Known, float] = {}
        for each in among:
            for name in self._names(each):
                matcher = SequenceMatcher(a=name, b=name_key(row.character or ""))
                if matcher.quick_ratio() < _LEAST_LIKENESS:
                    continue
                if (ratio := matcher.ratio()) >= _LEAST_LIKENESS:
                    likeness[each] = max(ratio, likeness.get(each, 0))
        return max(likeness, key=likeness.__getitem__, default=None)

    def ways(self) -> list[Callable[[Row], Known | None]]:
        """The ways of finding a row's character, surest first.

        A namesake whom no roster made comes last, since any member can make one.
        """

        def own_namesake(row: Row) -> Known | None:
            alike = self._namesakes(row)
            theirs = (each for each in alike if self._owners(each) & {*self._owners_in(row)})
            return next(theirs, None)

        def ends_alike(row: Row) -> Iterator[Known]:
            return self._free(self._by_end, _ends(name_key(row.character or "")))

        return [
            self._exported,
            own_namesake,
            lambda row: self._closest(row, self._own(row)),
            lambda row: next(filter(self._was_imported, self._namesakes(row)), None),
            lambda row: self._closest(row, ends_alike(row)),
            lambda row: next((each for each in self._own(row) if not each.retired), None),
            lambda row: next(self._namesakes(row), None),
        ]


def find(transaction: Transaction, new: list[Row], listed: Container[int]) -> list[Lookalike]:
    """Pair new rows with characters who are not `listed`, the least sure first."""
    everybody = known_characters(transaction) if new else ()
    left_out = [each for each in everybody if each.character_id not in listed]
    if not left_out:
        return []
    unlisted = _Unlisted(transaction, left_out, max(1, _MOST_COMPARISONS // len(new)))
    pairs: list[tuple[Row, Known]] = []
    # A row whose only lookalike went to another is asked about too, as that guess may be wrong.
    for is_shared in (False, True):
        for way in unlisted.ways() if pairs or not is_shared else ():
            found = {}
            for row in new:
                if known := way(row):
                    found[row] = known
                    if not is_shared:
                        unlisted.taken.add(known.character_id)
            pairs[:0], new = found.items(), [row for row in new if row not in found]
        unlisted.taken.clear()
    balances = transaction.purses([known.character_id for _, known in pairs])
    return [Lookalike(*pair, balance) for pair, balance in zip(pairs, balances, strict=True)]
