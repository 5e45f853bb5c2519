import re


async def test_every_table_is_on_a_page_and_a_page_that_has_gone_gives_the_last(tavern):
    gm, threads = tavern.gm, [tavern.thread() for _ in range(11)]
    for thread in threads:
        await gm.slash("gm table open", game="darts", channel=thread)
    first = await gm.slash("gm table list")
    listed = first.text
    second = await gm.press(first, "Next")
    assert "Page 2 of 2" in second.text
    places = re.findall(r"<#(\d+)>", listed + second.text)
    assert sorted(map(int, places)) == sorted(thread.id for thread in threads)
    await gm.slash("gm table close", game="darts", channel=threads[0])
    again = await gm.press_stale(second, "ale:gm-tables:1")
    assert again.text.count("Darts") == 10 and "Page" not in again.text
