import io

from PIL import Image

from tests.support.dice import totals


def picture():
    data = io.BytesIO()
    Image.new("RGB", (900, 1400), "teal").save(data, "JPEG")
    return "face.jpg", data.getvalue()


async def test_characters_from_creation_to_retirement(tavern):
    me = tavern.brynja
    assert (await me.slash("character create", name="Ylva", portrait=picture())).files == [
        "portrait-0.webp"
    ]
    await me.slash("character create", name="雪")
    await me.slash("pay", member=me, amount=30, character="YLVA")
    assert await me.suggest("craps", "character", "yl") == ["Ylva"]
    assert await tavern.tom.suggest("pay", "to_character", "", member=me) == ["Ylva", "雪"]
    tavern.dice.load(*totals(7))
    board = await me.slash("craps", stake=10, character="ylva")
    assert "Ylva wins 15 mina" in board.text and "portrait-1.webp" in board.files
    await me.slash("character rename", name="Yuki")
    await me.slash("character use", name="ylva")
    assert "Ylva 75 mina · active\nYuki 30 mina" in (await me.slash("character list")).text
    assert (await me.slash("character portrait")).files == []
    assert (await me.slash("character portrait", portrait=("a.png", b"no"))).refuses(
        "portrait_unreadable"
    )
    assert "leaving 75 mina to Yuki" in (await me.slash("character retire", name="Ylva")).text
    assert await me.balance() == "Yuki has 105 mina"


async def test_suggestions_need_no_accents(tavern):
    await tavern.brynja.slash("character create", name="Sigrún")
    assert await tavern.brynja.suggest("character use", "name", "SIGRU") == ["Sigrún"]


async def test_an_heir_who_could_be_another_is_named_first(tavern):
    me = tavern.brynja
    for name in ("Ylva", "Hob", "Sigrún"):
        await me.slash("character create", name=name)
    await me.slash("pay", member=me, amount=30, character="Ylva")
    preview = await me.slash("character retire", name="Sigrún")
    assert preview.confides("Ylva inherits 30 mina")
    await tavern.gm.slash("gm grant", member=me, amount=1)
    await me.press(preview, "Confirm")
    assert "Things have changed" in preview.text and "Ylva inherits 31 mina" in preview.text
    await tavern.restart()
    await me.press(preview, "Confirm")
    assert await me.balance() == "Ylva has 101 mina"


async def test_a_character_called_guest_is_not_taken_for_a_nameless_import(tavern):
    await tavern.brynja.slash("character create", name="Guest")
    assert "🥇 Guest 100 mina" in (await tavern.tom.slash("leaderboard")).text


async def test_a_first_named_character_can_become_the_first_ones_name(tavern):
    await tavern.tom.balance()
    made = await tavern.tom.slash("character create", name="Pip")
    assert made.confides("Your purse is still with Tom")
    (instead,) = made.buttons.values()
    await tavern.tom.press(made, "Rename my first instead")
    assert (await tavern.tom.press_stale(made, instead)).refuses("characters_have_changed")
    assert await tavern.tom.balance() == "Pip has 100 mina"
    history = await tavern.tom.slash("history")
    assert "+100 Starting purse" in history.text and not history.buttons
    assert (await tavern.tom.slash("profile", character="Wren")).refuses("no_such_profile")
