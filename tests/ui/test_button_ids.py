import pytest

from bot.ui import button_ids as ids
from tests.support.components import sample_ids


def test_every_id_parses_to_what_it_was_built_from():
    for identifier in sample_ids(ids.KINDS):
        parsed = ids.parse(str(identifier))
        assert (type(parsed), vars(parsed)) == (type(identifier), vars(identifier))


async def test_every_kind_of_id_has_a_handler(tavern):
    assert tavern.bot.routes.keys() == ids.KINDS.keys()


@pytest.mark.parametrize(
    "custom_id", ["ale:novel:1", "ale:leave:one", "ale:leave:1:2", "ale:forget-maybe:1", "leave:1"]
)
def test_an_id_of_another_shape_is_not_guessed_at(custom_id):
    assert ids.parse(custom_id) is None
