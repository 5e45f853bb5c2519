import logging

import pytest


@pytest.fixture(autouse=True)
def no_errors_in_the_log(caplog):
    yield
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [each.getMessage() for each in records if each.levelno >= logging.ERROR] == []
