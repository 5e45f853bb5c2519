import pytest

from tests.support.wire import Host, StandIn


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def host(tmp_path, discord, empty_address):
    return Host(tmp_path, discord, empty_address)
