from tests.released.replay import EVENING, guest, replaying


async def test_resume_turns_a_play_card_into_a_standing_table(tmp_path):
    async with replaying(EVENING, tmp_path) as replay:
        await replay.slash(guest(103), "resume")
        (board,) = [each for each in replay.tavern.messages() if "Bet 20" in each.buttons]
        replay.tavern.dice.load(3, 4)
        for label in ("Bet 20", "Roll"):
            await replay.member(guest(103)).press(board, label)
        await replay.tavern.wait(20)
        assert await replay.mina(guest(103)) == 110
