import io

import pytest
from PIL import Image

from tests.support.dice import totals


async def test_setup_shows_what_is_lacking_and_only_manage_server_names_the_role(tavern):
    role = tavern.server.create_role("GM")
    assert (await tavern.gm.slash("gm setup", role=tavern.server.default_role)).refuses(
        "role_too_wide"
    )
    await tavern.gm.slash("gm setup", role=role)
    deputy = tavern.add("Deputy", roles=[role])
    for options in ({"role": role}, {"clear": "role"}):
        assert (await deputy.slash("gm setup", **options)).refuses("needs_manage_server")
    assert "every permission" in (await deputy.slash("gm setup")).text
    assert (
        "I lack Attach Files"
        in (await deputy.slash("gm setup", where=tavern.channel_without(attach_files=False))).text
    )
    assert "Manage Server only" in (await tavern.gm.slash("gm setup", clear="role")).text


def picture():
    data = io.BytesIO()
    Image.new("RGB", (900, 1400), "teal").save(data, "JPEG")
    return "face.jpg", data.getvalue()


async def test_the_bot_deals_under_the_servers_name_and_portrait_with_the_hosts_lines(
    tavern, tmp_path
):
    (tmp_path / "lines.toml").write_text('[craps]\nnatural = ["By my beard!"]')
    await tavern.restart(dealer_lines="lines.toml")
    await tavern.gm.slash("gm setup", dealer_name="Mother Gudrun", dealer_portrait=picture())
    tavern.dice.load(*totals(7))
    board = await tavern.brynja.slash("craps", stake=5)
    assert "Mother Gudrun: “By my beard!”" in board.text and "portrait-0.webp" in board.files


@pytest.mark.parametrize("archived", [False, True])
async def test_a_thread_can_be_the_log_channel(tavern, archived):
    gm, thread = tavern.gm, tavern.thread(archived=archived)
    assert (await gm.slash("gm setup", log_channel=thread)).confides(f"<#{thread.id}>")
    await gm.slash("gm grant", member=tavern.tom, amount=5)
    assert "5 mina to Tom" in tavern.messages(thread)[-1].text
    tavern.fail("POST", f"/channels/{thread.id}/messages", 160005, status=403)
    assert (await gm.slash("gm grant", member=tavern.tom, amount=5)).confides("Unlock that thread")
