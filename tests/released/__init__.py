"""What each release left in the world, replayed against today's bot.

Most of these tests know the bot only by its public names and its answers, so that its inside can
be rebuilt under them. A failure means that a change breaks somebody's board, file or database: mend
the change, and never record a release again once it is out. Until then, a change that is
meant is followed by `python -m tests.released.record N`.

`record.py` made the fixtures of releases 2 and 3, from `evening.py` and `tests/support/phases.py`
as each release had them.

Release 1 itself made everything in `tests/fixtures/release-1/`, but for the hand-written configs.
One evening was played through its commands and buttons in simcord, with seeded secrets:

- Matches 1–4 finished on real dice, 5–8 were cancelled and 9–12 voided, one of each game. The
  player of 13 was forgotten, and Brynja retired for Ylva. The log has every kind of entry.
- Matches 14–34, a craps table, some statements and two previews of each kind were left waiting,
  each for one test and with guests of its own, so that tests can share a bot in any order.
- The exports and receipts were downloaded last. `messages.json` has every message that still had
  buttons, and `commands.json` is what `commands.commands_of` gave.
- `evening.db` is what `alehouse backup` then wrote. `evening-from-postgres.db` is what it wrote
  after `alehouse copy-to-postgres`.
"""
