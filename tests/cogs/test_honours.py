from bot.engine.core.transaction import User
from bot.ui import button_ids as ids
from bot.ui.boards import height
from tests.support.dice import totals
from tests.support.honours import decorate

MARKUP = "**@everyone** [a](b)"
ESCAPED = r"\*\*\@everyone\*\* \[a\](b)"


async def win(tavern, member):
    tavern.dice.load(*totals(7))
    await member.slash("craps", stake=5)


async def honour(tavern, titles, games=()):
    user = User(tavern.brynja.id, "Brynja")
    await tavern.bot.engine.write(tavern.server.id, decorate, user, titles, games)


async def test_a_profile_is_private_unless_posted_and_shows_no_purse(tavern):
    await win(tavern, tavern.brynja)
    await honour(tavern, [MARKUP])
    own = await tavern.brynja.slash("profile")
    posted = await tavern.tom.slash("profile", member=tavern.brynja, public=True)
    assert own.is_private and not posted.is_private and own.text == posted.text
    assert "Craps 1 won · 0 lost" in " ".join(own.text.split())
    assert "mina" not in own.text and "102" not in own.text and not own.buttons
    assert ESCAPED in str(own.stored.components).replace("\\\\", "\\")


async def test_a_long_career_is_cut_short_and_all_of_it_can_be_paged_through(tavern):
    games = [f"{number:W>32}" for number in range(55)]
    await honour(tavern, [f"{number:*>64}" for number in range(500)], games)
    posted = await tavern.brynja.slash("profile", public=True)
    before = posted.text
    assert "500 titles" in before and "*499" in before and games[-1] in before
    assert height.of_text(before) < height.SCREEN - height.SURROUND
    listing = await tavern.tom.press(posted, "All games")
    while "Next" not in listing.disabled_buttons:
        await tavern.tom.press(listing, "Next")
    assert listing.is_private and games[0] in listing.text and posted.text == before
    number = ids.parse(posted.buttons["All titles"]).character
    last = await tavern.tom.press_stale(posted, str(ids.TitlesPage(number, 999)))
    assert "*0\n" in last.text and "Page 100 of 100" in last.text


async def test_a_hidden_character_is_seen_by_their_own_member_alone(tavern):
    brynja, tom = tavern.brynja, tavern.tom
    await brynja.slash("balance")
    await brynja.slash("character create", name="Masked")
    await honour(tavern, [f"Cup {number}" for number in range(9)])
    posted = await brynja.slash("profile", public=True)
    await tavern.gm.slash("gm character hide", member=brynja, character="Masked")
    assert (await brynja.slash("profile", public=True)).confides("Masked")
    assert "Cup 8" in (await brynja.press(posted, "All titles")).text
    assert (await tom.press(posted, "All titles")).refuses("profile_gone")
    assert "Masked" not in (await tom.slash("profile", member=brynja)).text
    guess = await tom.slash("profile", member=brynja, character="Masked")
    assert guess.refuses("no_such_character", "Choose Brynja.")
    assert await brynja.suggest("profile", "character", "") == ["Brynja", "Masked"]
    assert await brynja.suggest("profile", "character", "", public=True) == ["Brynja"]
    assert await tom.suggest("profile", "character", "", member=brynja) == ["Brynja"]
    assert "No titles to show" in (await tom.slash("leaderboard", by="titles")).text
    await tavern.gm.slash("gm character hide", member=brynja)
    assert (await tom.slash("profile", member=brynja)).refuses("profiles_hidden")


async def test_a_season_is_closed_posted_and_looked_up(tavern):
    gm, tom = tavern.gm, tavern.tom
    assert (await tom.slash("leaderboard", season="Winter")).refuses("no_seasons_yet")
    await win(tavern, tavern.brynja)
    preview = await gm.slash("gm season", name="Winter")
    assert preview.confides("Most wins: Brynja")
    await gm.press(preview, "Confirm")
    (post,) = [each for each in tavern.messages() if "Winter has closed" in each.text]
    assert (
        not post.is_private
        and f"Brynja <@{tavern.brynja.id}>\n1 win" in post.text
        and "+2.5" in post.text
    )
    afresh = (await tom.slash("leaderboard", by="winnings")).text
    assert "Since Winter closed" in afresh and "/leaderboard by:wins" in afresh
    assert await tom.suggest("leaderboard", "season", "w") == ["Winter"]
    assert "Brynja 1 win" in (await tom.slash("leaderboard", season="winter")).text
    assert "Brynja 2 titles" in (await tom.slash("leaderboard", by="titles")).text
    assert (await tom.slash("leaderboard", season="Yule")).refuses("no_such_season", "Winter")
    richest = await tom.slash("leaderboard", by="richest", season="Winter")
    assert richest.refuses("richest_has_no_season")
    assert "Winter, which has closed" in (await gm.slash("gm void", match=1, reason="x")).text


async def test_a_seasons_post_outlives_a_failed_send_and_a_restart(tavern):
    await win(tavern, tavern.brynja)
    preview = await tavern.gm.slash("gm season", name="Winter")
    tavern.fail("POST", f"/channels/{tavern.channel.id}/messages", 0, status=503, times=1)
    await tavern.gm.press(preview, "Confirm")
    await tavern.restart()
    await tavern.wait(60)
    assert sum("Winter has closed" in each.text for each in tavern.messages()) == 1


async def test_a_seasons_name_stays_text(tavern):
    await win(tavern, tavern.brynja)
    preview = await tavern.gm.slash("gm season", name=MARKUP)
    shown = [str(preview.stored.components)]
    await tavern.gm.press(preview, "Confirm")
    messages = [preview, *(each for each in tavern.messages() if "has closed" in each.text)]
    for options in ({"by": "wins"}, {"season": MARKUP}):
        messages.append(await tavern.tom.slash("leaderboard", **options))
    shown += [str(each.stored.components) for each in messages]
    assert [ESCAPED in each.replace("\\\\", "\\") for each in shown] == [True] * 5
