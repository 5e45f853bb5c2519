"""The cut is paid with each round. A shift that is under way is paid what it has earned so far."""

import json
import time
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def _run(statement: str, **values: Any) -> Any:
    return op.get_bind().execute(sa.text(statement), values)


def _account(character_id: int | None) -> str:
    return f"purse:{character_id}" if character_id else "house"


def _key(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _make_tables() -> None:
    op.create_table(
        "cuts",
        _key("server_id", sa.BigInteger()),
        _key("match_number", sa.Integer()),
        _key("entry_number", sa.Integer()),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("payer", sa.Text(), nullable=False),
        sa.Column("payee", sa.Text(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("losses_change", sa.BigInteger(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "losses",
        _key("server_id", sa.BigInteger()),
        _key("member_id", sa.Integer()),
        _key("account", sa.Text()),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.add_column(
        "matches", sa.Column("cut_percent", sa.Integer(), nullable=False, server_default="0")
    )


def _add_cut(*row: object) -> None:
    values = dict(zip("abcdefgh", row, strict=True))
    _run("INSERT INTO cuts VALUES (:a, :b, :c, :d, :e, :f, :g, :h, 0)", **values)


def _list_old_cuts() -> None:
    for server, entry, member, detail, source, target, amount in _run(
        "SELECT e.server_id, number, member_id, detail, source, target, amount FROM entries e "
        "JOIN transfers t ON (t.server_id, t.entry_number) = (e.server_id, e.number) "
        "WHERE kind = 'cut' AND undone_by IS NULL"
    ).all():
        terms = json.loads(detail)["values"]
        _add_cut(server, terms["last"], entry, member, source, target, terms["percent"], amount)


def _add_to(server: int, account: str, amount: int) -> int:
    """Change a balance, and give the new one."""
    owner_id = int(account.removeprefix("purse:")) if account != "house" else None
    key = {"server": server, "account": account}
    _run(
        "INSERT INTO accounts VALUES (:server, :account, :kind, :owner_id, 0, :is_house, NULL, 0, "
        "false) ON CONFLICT DO NOTHING",
        kind="character" if owner_id else "server",
        owner_id=owner_id,
        is_house=owner_id is None,
        **key,
    )
    its_row = "WHERE server_id = :server AND name = :account"
    _run(f"UPDATE accounts SET balance = balance + :amount {its_row}", amount=amount, **key)
    return int(_run(f"SELECT balance FROM accounts {its_row}", **key).scalar_one())


def _pay(table: Any, payer: str, amount: int, percent: int, rounds: list[int], paid: int) -> None:
    """Pay a cut as an entry, as those before it were."""
    server, payee, at = table.server_id, _account(table.dealer_id), time.time()
    entry = _run("SELECT max(number) + 1 FROM entries WHERE server_id = :s", s=server).scalar_one()
    terms = {"amount": amount, "percent": percent, "title": table.game.capitalize()}
    terms |= {"rounds": len(rounds), "first": rounds[0], "last": rounds[-1]}
    kind = "cut_topped_up" if paid else "cut_paid" if len(rounds) > 1 else "cut_paid_for_one"
    _run(
        "INSERT INTO entries (server_id, number, kind, member_id, detail, note, at) "
        "VALUES (:server, :entry, 'cut', :member, :detail, '', :at)",
        server=server,
        entry=entry,
        member=table.member_id,
        detail=json.dumps({"kind": kind, "values": terms}),
        at=at,
    )
    _run(
        "INSERT INTO transfers (server_id, key, source, target, amount, source_balance, "
        "target_balance, reason, actor_id, entry_number, at) VALUES (:server, :key, :payer, "
        ":payee, :amount, :left, :held, 'cut', :member, :entry, :at)",
        server=server,
        key=f"entry:{entry}",
        payer=payer,
        payee=payee,
        amount=amount,
        left=_add_to(server, payer, -amount),
        held=_add_to(server, payee, amount),
        member=table.member_id,
        entry=entry,
        at=at,
    )
    _add_cut(server, rounds[-1], entry, table.member_id, payer, payee, percent, amount)


def _percent(table: Any, bank_id: int | None) -> int:
    if bank_id == table.bank_id:
        return int(table.house_cut if bank_id is None else table.bank_cut)
    return int(json.loads(table.cuts).get(str(bank_id or "house"), [0])[0])


def _settle_shift(table: Any) -> None:
    server, takes = table.server_id, dict[int | None, dict[int, int]]()
    for bank_id, number, take in _run(
        "SELECT bank_id, number, sum(stake - returned) FROM matches m JOIN wagers w "
        "ON (w.server_id, w.match_number) = (m.server_id, m.number) WHERE m.server_id = :server "
        "AND table_number = :number AND shift = :shift AND status = 'finished' AND role = 'player' "
        "GROUP BY bank_id, number ORDER BY number",
        server=server,
        number=table.number,
        shift=table.shift,
    ):
        takes.setdefault(bank_id, {})[number] = int(take)
    for bank_id, by_round in takes.items():
        payer, take, percent = _account(bank_id), sum(by_round.values()), _percent(table, bank_id)
        paid = json.loads(table.cuts).get(str(bank_id or "house"), [0, 0])[1]
        if bank_id == table.bank_id:  # it owes again what a GM has undone
            paid = _run(
                "SELECT coalesce(sum(amount), 0) FROM cuts WHERE server_id = :server AND payer = "
                ":payer AND match_number IN (SELECT number FROM matches WHERE server_id = :server "
                "AND table_number = :number AND shift = :shift)",
                server=server,
                payer=payer,
                number=table.number,
                shift=table.shift,
            ).scalar_one()
        due = 0 if bank_id == table.dealer_id else take * percent // 100 - int(paid)
        if due > 0:
            # The house makes up for a bank whose mina is all on the table.
            own = min(due, _add_to(server, payer, 0)) if bank_id else 0
            for source, amount in ((payer, own), ("house", due - own)):
                if amount:
                    _pay(table, source, amount, percent, [*by_round], paid)
                    paid += amount
        if take < 0:
            _run(
                "INSERT INTO losses VALUES (:server, :member, :payer, :lost) ON CONFLICT "
                "(server_id, member_id, account) DO UPDATE SET amount = losses.amount + :lost",
                server=server,
                member=table.member_id,
                payer=payer,
                lost=-take,
            )


def _carry_open_rounds(table: Any) -> None:
    server = table.server_id
    for number, bank_id, status, dealer_id in _run(
        "SELECT number, bank_id, status, dealer_id FROM matches WHERE server_id = :server "
        "AND table_number = :number AND status IN ('lobby', 'playing')",
        server=server,
        number=table.number,
    ).all():
        percent = _percent(table, bank_id)
        _run(
            "UPDATE matches SET cut_percent = :percent WHERE server_id = :s AND number = :number",
            percent=percent,
            s=server,
            number=number,
        )
        if status == "playing" and dealer_id and dealer_id == table.dealer_id:
            sides = _account(bank_id), _account(dealer_id)
            _add_cut(server, number, 0, table.member_id, *sides, percent, 0)


def upgrade() -> None:
    _make_tables()
    _list_old_cuts()
    for table in _run(
        "SELECT t.*, c.member_id FROM tables t LEFT JOIN characters c "
        "ON (c.server_id, c.id) = (t.server_id, t.dealer_id) "
        "WHERE NOT closed AND game IN ('craps', 'blackjack') ORDER BY t.server_id, number"
    ).all():
        if table.dealer_id:
            _settle_shift(table)
        _carry_open_rounds(table)
    op.drop_column("tables", "cuts")
    for name in ("dealer_is_staff", "bets_went_back"):
        op.add_column(
            "tables", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.execute("UPDATE tables SET dealer_is_staff = by_staff")
    op.add_column("tables", sa.Column("missed_at", sa.Double(), nullable=False, server_default="0"))
    op.add_column(
        "tables", sa.Column("guest_misses", sa.Text(), nullable=False, server_default="{}")
    )
