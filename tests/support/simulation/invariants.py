"""What must always hold. These read the tables themselves, and share no code with the engine."""

import re

import sqlalchemy as sql

from bot.store.records import metadata

DAY = 86400
MARK = "qx"  # with a number, it is in every name and text that anybody types

# Each of these finds a row only if something is wrong.
FAULTS = {
    "a character was paid other than their wager says": """
        SELECT server_id, match_number, account FROM (
            SELECT server_id, match_number, 'purse:' || character_id AS account,
                returned - stake AS net
            FROM wagers WHERE character_id IS NOT NULL
            UNION ALL SELECT server_id, match_number, target, -amount FROM transfers
            WHERE match_number IS NOT NULL AND target LIKE 'purse%'
                AND reason NOT IN ('void', 'cut')
            UNION ALL SELECT server_id, match_number, source, amount FROM transfers
            WHERE match_number IS NOT NULL AND source LIKE 'purse%'
                AND reason NOT IN ('void', 'cut')
        ) AS flows GROUP BY 1, 2, 3 HAVING sum(net) <> 0""",
    "the standings are not what the wagers and prizes give": """
        WITH played AS (
            SELECT w.server_id, character_id, season, game, returned - stake AS net,
                CASE WHEN role = 'player' AND result = 'won' THEN 1 ELSE 0 END AS wins,
                CASE WHEN role = 'player' AND result = 'lost' THEN 1 ELSE 0 END AS losses
            FROM wagers w JOIN matches m ON (m.server_id, number) = (w.server_id, match_number)
            WHERE status = 'finished' AND role <> 'bank'
            UNION ALL SELECT e.server_id, character_id, 1 + (SELECT count(*) FROM seasons s
                WHERE s.server_id = e.server_id AND closed_at < finished_at),
                game, e.prize - e.fee, 0, 0
            FROM entrants e JOIN tournaments t ON (t.server_id, number) = (e.server_id, tournament)
            WHERE status = 'finished' AND NOT has_left
        ), results AS (
            SELECT * FROM played WHERE (server_id, character_id) IN (
                SELECT c.server_id, c.id FROM characters c JOIN members m
                ON (m.server_id, m.id) = (c.server_id, c.member_id) WHERE user_id IS NOT NULL)
        ), each_season AS (
            SELECT * FROM results
            UNION ALL SELECT server_id, character_id, season, '*', net, wins, losses FROM results
        )
        SELECT server_id, character_id, season, game FROM (
            SELECT * FROM each_season
            UNION ALL SELECT server_id, character_id, 0, game, net, wins, losses FROM each_season
            UNION ALL SELECT server_id, character_id, season, game, -net, -wins, -losses
            FROM standings
        ) AS totals GROUP BY 1, 2, 3, 4
        HAVING sum(net) <> 0 OR sum(wins) <> 0 OR sum(losses) <> 0""",
    "a season's title is held by somebody who is behind another holder, or has won nothing": """
        SELECT t.server_id, source_kind, source_number FROM titles t LEFT JOIN standings s
        ON (s.server_id, s.character_id, s.season, game)
            = (t.server_id, t.character_id, source_number, '*')
        WHERE source_kind IN ('most wins', 'most winnings') GROUP BY 1, 2, 3
        HAVING count(DISTINCT CASE source_kind WHEN 'most wins' THEN wins ELSE net END) <> 1
            OR min(coalesce(CASE source_kind WHEN 'most wins' THEN wins ELSE net END, 0)) <= 0""",
    "a member plays a character who is retired or another's": """
        SELECT c.server_id, c.id FROM (
            SELECT server_id, id AS member_id, active_character_id AS character_id FROM members
            WHERE user_id IS NOT NULL
            UNION ALL SELECT server_id, member_id, character_id FROM kept_characters
            UNION ALL SELECT server_id, member_id, character_id FROM wagers WHERE settled_at IS NULL
        ) AS plays JOIN characters c ON (c.server_id, c.id) = (plays.server_id, character_id)
        WHERE retired OR c.member_id <> plays.member_id""",
    "a character in play is neither a member's nor unclaimed, or is both": """
        SELECT c.server_id, c.id FROM characters c
        JOIN members m ON (m.server_id, m.id) = (c.server_id, c.member_id)
        WHERE NOT retired AND (user_id IS NULL) <> ((c.server_id, c.id) IN (
            SELECT server_id, character_id FROM sheet_rows WHERE claimed_by IS NULL))""",
    "a till has other than its matches' takes and rakes": """
        SELECT server_id, match_number FROM (
            SELECT w.server_id, match_number, stake - returned AS net FROM wagers w
            JOIN matches m ON (m.server_id, number) = (w.server_id, match_number)
            WHERE tavern IS NOT NULL AND character_id IS NOT NULL AND status = 'finished'
            UNION ALL SELECT t.server_id, match_number,
                CASE WHEN source = 'tavern:' || tavern THEN amount ELSE -amount END
            FROM transfers t JOIN matches m ON (m.server_id, number) = (t.server_id, match_number)
            WHERE 'tavern:' || tavern IN (source, target) AND status = 'finished'
                AND reason <> 'cut'
        ) AS flows GROUP BY 1, 2 HAVING sum(net) <> 0""",
    "a closed tavern holds mina after its last match": """
        SELECT t.server_id, number FROM taverns t
        JOIN accounts a ON (a.server_id, a.name) = (t.server_id, 'tavern:' || number)
        WHERE t.closed AND NOT a.closed AND NOT EXISTS (SELECT 1 FROM matches m
            WHERE (m.server_id, tavern) = (t.server_id, t.number)
                AND status IN ('lobby', 'playing'))""",
    "a character banks in a tavern": """
        SELECT server_id, number FROM matches WHERE tavern IS NOT NULL AND bank_id IS NOT NULL""",
    "a wage was paid twice in a period": f"""
        SELECT a.server_id, a.key FROM transfers a JOIN transfers b
        ON (a.server_id, a.actor_id, a.source) = (b.server_id, b.actor_id, b.source)
        WHERE a.reason = 'wage' AND b.reason = 'wage' AND a.id < b.id AND b.at < a.at + {DAY}""",
    "a clock would sleep past its end": "SELECT * FROM timers WHERE remind_at > due_at",
    "a wager's referee has a place in it, or is challenged to it": """
        SELECT m.server_id, number FROM matches m
        LEFT JOIN characters c ON (c.server_id, c.id) = (m.server_id, opponent_id)
        WHERE status IN ('lobby', 'playing') AND (referee_id = c.member_id OR referee_id IN (
            SELECT member_id FROM wagers
            WHERE (server_id, match_number) = (m.server_id, number)))""",
    "a retired character holds mina": """
        SELECT c.server_id, c.id FROM characters c
        JOIN accounts a ON (a.server_id, a.name) = (c.server_id, 'purse:' || c.id)
        WHERE retired AND balance <> 0""",
    "a member has two places in a match": """
        SELECT server_id, match_number FROM wagers WHERE member_id IS NOT NULL
        GROUP BY server_id, match_number, member_id HAVING count(*) > 1""",
}


def check_payouts(match):
    """What the rules say that a closed match should have returned."""
    if match.status == "cancelled":
        assert all(place.returned == place.stake for place in match.players + match.crowd), match
    elif match.status == "finished" and match.game.has_bank:
        for place in match.players:
            times = {"won": match.game.multiples(match.rules, place.bet), "tied": [1], "lost": [0]}
            assert place.returned in [place.stake * each for each in times[place.result]], match
        if match.bank:
            assert sum(each.returned - each.stake for each in (*match.players, match.bank)) == 0
    elif match.status == "finished":
        is_won = any(place.result == "won" for place in match.players)
        for pool, percent in ((match.players, match.game.rake_percent * is_won), (match.crowd, 0)):
            rake = sum(place.stake for place in pool) * percent // 100
            assert sum(place.stake - place.returned for place in pool) == rake, match
            assert all(place.returned == 0 for place in pool if place.result == "lost"), match


async def check_tables(inn):
    for fault, query in FAULTS.items():
        assert await inn.sql(query) == [], fault
    await _check_cuts(inn)


async def _check_cuts(inn):
    """Each was paid once, by its round's bank, and is its share of the take less any losses."""
    for take, bank_id, tavern, payer, percent, amount, recovered, paid in await inn.sql("""
        SELECT (SELECT sum(stake - returned) FROM wagers w WHERE role = 'player'
                AND (w.server_id, w.match_number) = (m.server_id, number)),
            bank_id, tavern, payer, percent, amount, -losses_change,
            (SELECT coalesce(sum(t.amount), 0) FROM transfers t WHERE t.server_id = m.server_id
                AND key = 'match:' || number || ':' || 'cut' AND source = payer AND target = payee)
        FROM cuts c JOIN matches m ON (m.server_id, number) = (c.server_id, match_number)
        WHERE status = 'finished'"""):
        house = f"tavern:{tavern}" if tavern else "house"
        assert payer == (f"purse:{bank_id}" if bank_id else house), "the wrong bank paid"
        assert recovered == take if take < 0 else 0 <= recovered <= take, "losses have drifted"
        assert amount == paid and amount in (0, (take - recovered) * percent // 100), (
            "a cut is not its share"
        )


async def check_cap(inn, server, user_id, cap):
    """Open stakes count as lost, and so does a fee from when it is paid."""
    is_theirs = f"""server_id = {server} AND member_id = (
        SELECT id FROM members WHERE server_id = {server} AND user_id = {user_id})"""
    theirs = f"FROM wagers WHERE NOT voided AND {is_theirs}"
    entered = f"FROM entrants WHERE NOT is_refunded AND {is_theirs}"
    fall = 0
    for _, loss in await inn.sql(
        f"""SELECT at, sum(loss) FROM (SELECT settled_at AS at, stake - returned AS loss {theirs}
            UNION ALL SELECT entered_at, fee {entered} UNION ALL SELECT paid_at, -prize {entered}
        ) AS results WHERE at > {inn.now - DAY} GROUP BY 1 ORDER BY 1"""
    ):
        fall = max(0, fall + loss)
    ((held,),) = await inn.sql(f"SELECT coalesce(sum(stake), 0) {theirs} AND settled_at IS NULL")
    assert fall + held <= cap, "a member has staked past their loss cap"


def marks_in(*things):
    return set(re.findall(rf"{MARK}\d+", str(things)))


async def traces(inn, server, user_id):
    """By table: every mark that any column holds, and that user's id wherever it is."""
    found = {}
    for table in metadata.tables.values():
        tests = [
            f"{each.name} LIKE '%{MARK}%' OR {each.name} LIKE '%{user_id}%'"
            if isinstance(each.type, sql.Text)
            else f"{each.name} = {user_id}"
            for each in table.c
            if isinstance(each.type, sql.Text | sql.BigInteger)
        ]
        if "server_id" in table.c:
            rows = await inn.sql(
                f"SELECT * FROM {table.name} WHERE server_id = {server} AND ({' OR '.join(tests)})"
            )
            text = str([tuple(row) for row in rows])
            found[table.name] = marks_in(text) | set(re.findall(str(user_id), text))
    return found
