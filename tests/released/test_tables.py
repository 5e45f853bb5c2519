from tests.released.replay import EVENING, guest, replaying


async def test_a_play_card_is_a_standing_table_from_the_first_start(tmp_path):
    async with replaying(EVENING, tmp_path) as replay:
        await replay.tavern.wait(60)
        (board,) = [each for each in replay.tavern.messages() if "Bet 20" in each.buttons]
        replay.tavern.dice.load(3, 4)
        for label in ("Bet 20", "Roll"):
            await replay.member(guest(103)).press(board, label)
        await replay.tavern.wait(20)
        assert await replay.mina(guest(103)) == 110
