"""Each tournament worked out again from its matches and transfers, without the engine."""

from collections import Counter, defaultdict
from fractions import Fraction

MOST_TIES = 10

_PARTS = {
    "entrants": """SELECT tournament AS part_of, e.*, retired, user_id FROM entrants e
        JOIN characters c ON (c.server_id, c.id) = (e.server_id, character_id)
        JOIN members m ON (m.server_id, m.id) = (c.server_id, c.member_id)""",
    "bouts": "SELECT tournament AS part_of, b.* FROM bouts b",
    "seats": """SELECT parent_number AS part_of, m.server_id, number, status, character_id, result
        FROM matches m JOIN wagers w ON (w.server_id, match_number) = (m.server_id, number)
        WHERE parent_kind = 'tournament' AND role = 'player'""",
    "titles": """SELECT source_number AS part_of, t.* FROM titles t
        WHERE source_kind = 'tournament'""",
    "transfers": """SELECT owner_id AS part_of, t.*, name AS pot FROM accounts a JOIN transfers t
        ON t.server_id = a.server_id AND name IN (source, target)
        WHERE owner_kind = 'tournament'""",
}


async def check_tournaments(inn):
    parts = defaultdict(lambda: {name: [] for name in _PARTS})
    for name, query in _PARTS.items():
        for row in await inn.sql(query):
            parts[row.server_id, row.part_of][name].append(row)
    for row in await inn.sql("SELECT * FROM tournaments"):
        _check(row, **parts[row.server_id, row.number])


def _check(row, entrants, bouts, seats, titles, transfers):
    field = [each for each in entrants if not each.has_left]
    assert len({each.member_id for each in field}) == len(field) <= row.seats, "an entry too many"
    assert not {row.organiser_id, row.referee_id} & {each.member_id for each in field}
    places, waiting = {}, set()
    if row.status in ("playing", "finished"):
        places, waiting = _play_through(field, {each.number: each for each in bouts}, seats)
        assert bool(waiting) == (row.status == "playing"), "a tournament has stuck"
    seated = {(it.number, it.character_id) for it in seats if it.status in ("lobby", "playing")}
    assert seated == waiting, "the bouts that are open are not those that are due"
    places = places if row.status == "finished" else {}
    crowned = [each.character_id for each in field if places.get(each) == 1 and each.user_id]
    assert [each.character_id for each in titles] == crowned, "a title is not its champion's"
    _check_pot(row, entrants, places, transfers)


def _play_through(field, bouts, seats):
    """Gives the places so far, and who should be seated in which open match."""
    drawn, order = sorted(field, key=lambda each: each.drawn), [0]
    assert [each.drawn for each in drawn] == list(range(len(field))), "the draw is not whole"
    while len(order) < len(drawn):
        order = [rank for top in order for rank in (top, 2 * len(order) - 1 - top)]
    left = [drawn[rank] if rank < len(drawn) else "bye" for rank in order]
    places, waiting = {}, set()
    while half := len(left) // 2:
        pairs, left = zip(left[::2], left[1::2], strict=True), []
        for number, pair in enumerate(pairs, half):
            if None in pair or "bye" in pair:
                left.append(None if None in pair else pair[0])
                continue
            left.append(winner := _winner(pair, bout := bouts.get(number), seats))
            if winner is None:
                waiting |= {(bout and bout.match_number, each.character_id) for each in pair}
            else:
                places[pair[pair[0] == winner]] = half + 1
    if left[0]:
        places[left[0]] = 1
        assert len(places) == len(field), "an entrant has no place"
    return places, waiting


def _winner(pair, bout, seats):
    played = [
        it for it in seats if bout and (it.number, it.status) == (bout.match_number, "finished")
    ]
    if played:
        results = {each.character_id: each.result for each in played}
        assert results.keys() == {each.character_id for each in pair}, "others played their bout"
        won = [each for each in pair if results[each.character_id] == "won"]
        assert won or bout.ties == MOST_TIES, "a tie was not played again"
        return min(won or pair, key=lambda each: each.drawn)
    if gone := [each for each in pair if each.withdrew is not None]:
        return pair[pair[0] == min(gone, key=lambda each: each.withdrew)]
    return None


def _check_pot(row, entrants, places, transfers):
    moved = Counter()
    for each in transfers:
        moved[each.reason] += each.amount if each.target == each.pot else -each.amount
    assert (moved["fee"], moved["sponsor"]) == (row.fee * len(entrants), row.prize)
    pot = row.prize + row.fee * sum(not each.has_left for each in entrants)
    assert moved.total() == pot * (row.status in ("lobby", "playing")), "a pot is not whole"
    kept = moved["fee"] + moved["sponsor"] + moved["returned"]
    assert kept == pot * (row.status != "cancelled"), "a refund is not whole"
    paid = {each.key.removeprefix(f"{each.pot}:"): each for each in transfers}
    shares = dict(enumerate(map(int, row.split.split("/")), 1))
    sharing = Counter(places.values())
    for each in entrants:
        place = places.get(each)
        due = Fraction(pot * shares.get(place, 0), 100 * (sharing[place] or 1))
        assert abs(each.prize - due) < 1, "a prize does not follow the split"
        _check_paid(
            each, paid.get(f"prize:{row.payouts}:{each.position}") if places else None, each.prize
        )
        is_refunded = each.has_left or row.status == "cancelled"
        _check_paid(each, paid.get(f"refund:{each.position}"), row.fee * is_refunded)


def _check_paid(entrant, transfer, amount):
    """What is due to a retired character goes to their heir, or to the mint."""
    assert (transfer.amount if transfer else 0) == amount, "an entrant was paid the wrong amount"
    if transfer and not entrant.retired:
        assert transfer.target == f"purse:{entrant.character_id}", "the wrong purse was paid"
