"""Steps in which characters come, change hands and go, and members set limits or are forgotten."""

from contextlib import suppress
from functools import partial

from bot.engine.admin import privacy, retiring
from bot.engine.core import confirmations
from bot.engine.moving_in import cast, claims, imports, removing
from bot.engine.people import characters, limits
from bot.errors import Refusal
from bot.rosters.roster import Row
from bot.store.queries.people import removals_asked
from tests.support import rosters
from tests.support.inn import GM
from tests.support.simulation.evening import GUESTS, SERVERS
from tests.support.simulation.invariants import DAY, marks_in, traces
from tests.support.simulation.play import play_on

LINES_KEPT = 12  # of a server's sheet, which is imported again and again


async def look_after(evening):
    (server, user), pick = evening.somebody(), evening.pick
    names = await evening.engine.read(server, characters.names, user.id)
    if len(names) < 2 and evening.chance.random() < 0.7:
        await evening.attempt(server, user, characters.create, evening.marked("Ylva"), None)
    elif len(names) > 1 and evening.chance.random() < 0.4:
        await evening.ask_and_confirm(
            server, user, retiring.RETIRE, pick(names), None, meanwhile=play_on
        )
    elif names:
        name = pick(names)
        use = characters.use, name, pick([None, True])
        rename = characters.rename, f"{pick(['Old', 'Sly'])} {min(marks_in(name))}", name
        await evening.attempt(server, user, *pick([use, use, rename]))


async def set_limit(evening):
    """Regulars do so most, being those who bet at tables."""
    server, user = evening.pick(SERVERS), evening.pick(GUESTS[:4] + GUESTS)
    actor, member = evening.inn.actor(user, server), (server, user.id)
    if evening.chance.random() < 0.3:
        with suppress(Refusal):
            await evening.engine.act(actor, limits.take_break, 1)
            evening.breaks[member] = evening.inn.now + 3600
    elif cap := evening.pick([20, 100, None, None, None]):
        await evening.engine.act(actor, limits.set_loss_cap, cap)
        evening.caps[member] = cap * 100
    else:
        await evening.engine.act(actor, limits.set_loss_cap, None)
        evening.caps.pop(member, None)


def _sheet(evening, server):
    """Some old lines and some new. Most have a player's name, some an id, and some neither."""
    chance, lines = evening.chance, evening.sheets[server]
    lines += [(evening.marked("Hob"), evening.pick(GUESTS)) for _ in range(chance.randint(1, 2))]
    del lines[:-LINES_KEPT]
    rows = []
    for name, user in chance.sample(lines, chance.randint(1, len(lines))):
        user_id = user.id if chance.random() < 0.15 else None
        player = "" if name.endswith("7") else user.username
        rows.append(Row(f"row {len(rows) + 2}", user_id, name, chance.randint(0, 20000), player))
    return rows


async def import_sheet(evening):
    inn, server = evening.inn, evening.pick(SERVERS)
    rows, count = _sheet(evening, server), "SELECT count(*) FROM entries WHERE kind = 'import'"
    try:
        purses = evening.pick(["every", "set", "leave"])
        asked = await rosters.answered(inn, rows, server, purses=purses)
        before = await inn.sql(count)
    except Refusal:
        return
    await play_on(evening)
    ((last,),) = await inn.sql("SELECT coalesce(max(id), 0) FROM transfers")
    job = rosters.confirm(inn, asked, server=server)
    evening.count(imports.IMPORT, await evening.cut_short(server, job))
    if await inn.sql(count) == before:
        return
    # A hand-over then takes back a starting purse, and brings in what a placeholder held.
    since = f"""SELECT coalesce(sum(CASE WHEN target = a.name THEN amount ELSE -amount END), 0)
        FROM transfers t WHERE t.id > {last} AND a.name IN (source, target)
        AND reason IN ('advance', 'retire')"""
    for change in asked.plan.changes:
        balances = await inn.sql(
            f"""SELECT coalesce(balance, 0) - ({since}) FROM characters c LEFT JOIN accounts a
            ON (a.server_id, a.name) = (c.server_id, 'purse:' || id) WHERE c.server_id = {server}
            AND c.name || ' ' LIKE '% {min(marks_in(change.row.character))} %'"""
        )
        assert (change.after,) in balances, "an import is not whole"


async def move_in(evening):
    (server, user), pick = evening.somebody(), evening.pick
    page = await evening.engine.scan(server, claims.page, evening.chance.randrange(2))
    if page.clear and evening.chance.random() < 0.5:
        done = await evening.attempt(server, GM, claims.approve_matching, page.clear)
        evening.tally["claims answered"] += bool(done)
    elif page.claims:
        claim = pick(page.claims).claim
        answer = partial(claims.answer, approved=pick([True, True, False]), anyway=True)
        done = await evening.attempt(server, GM, answer, claim.member_id, claim.character_id)
        evening.tally["claims answered"] += bool(done)
    elif page.rows:
        row, luck = pick(page.rows), evening.chance.random()
        player = next((each for each in GUESTS if row.player == each.username), user)
        if luck < 0.15:
            await evening.ask_and_confirm(
                server, GM, removing.REMOVE, row.character_id, meanwhile=play_on
            )
        elif luck < 0.25:
            await evening.attempt(server, GM, cast.give, row.name, user)
        else:
            done = await evening.attempt(server, pick([player, user]), claims.claim, row.name)
            evening.tally["claims"] += bool(done)


async def recast(evening):
    (server, user), pick = evening.somebody(), evening.pick
    if names := await evening.engine.read(server, characters.names, user.id):
        gift = cast.give, pick(names), pick(GUESTS), user
        hiding = cast.set_hidden, user, pick([None, *names]), pick([True, True, False])
        event, press = pick([("gifts", gift), ("hidings", hiding)])
        evening.tally[event] += bool(await evening.attempt(server, GM, *press))


def _remove_rows_left(transaction, actor, entry_number):
    question = removing.REMOVE_REQUESTED
    question.carry_out(transaction, actor, question.plan(transaction, actor, entry_number))


async def be_forgotten(evening):
    """Nothing that named them may be left, but a name that another member or character has too."""
    inn, (server, user) = evening.inn, evening.somebody()
    if not (asked := await evening.attempt(server, user, confirmations.ask, privacy.FORGET)):
        return
    await play_on(evening)
    names = f"""SELECT name FROM characters c JOIN members m ON (m.server_id, m.id) =
        (c.server_id, member_id) WHERE c.server_id = {server} AND coalesce(user_id, 0)"""
    theirs, others = [await inn.sql(f"{names} {test} {user.id}") for test in ("=", "<>")]
    others += await inn.sql(  # a GM has said that these players are other members
        f"""SELECT player FROM sheet_rows s JOIN members m ON (m.server_id, m.id) =
        (s.server_id, claimed_by) WHERE s.server_id = {server} AND user_id <> {user.id}"""
    )
    confirm = confirmations.confirm, privacy.FORGET, asked.preview.id
    try:
        outcome = await evening.engine.act(inn.actor(user, server), *confirm)
    except Refusal:
        return
    evening.count(privacy.FORGET, outcome)
    if isinstance(outcome, confirmations.Asked):
        return
    for number in await evening.engine.read(server, removals_asked):
        await evening.engine.act(inn.actor(GM, server), _remove_rows_left, number)
    member = server, user.id
    if evening.caps.pop(member, None):
        evening.breaks[member] = max(evening.breaks.get(member, 0), inn.now + DAY)
    typed = evening.typed.pop(member, ())
    shared = marks_in(others, [each.name for each in GUESTS if each != user])
    own = marks_in(user.name, user.username, typed) - shared | {str(user.id)}
    for table, found in (await traces(inn, server, user.id)).items():
        # A roster that waits for Confirm may list a character's name as nobody's.
        left = found & (own if table == "previews" else own | marks_in(theirs) - shared)
        assert not left, f"{table} still holds {left} of a forgotten member"
