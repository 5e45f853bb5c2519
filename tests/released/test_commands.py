"""Whatever a member could type in a release, Discord still lets them type."""

import math

from tests.released.commands import commands_of
from tests.released.replay import each_release, recorded


def narrowings(old, new):
    """The ways in which an option takes less than it did."""
    if new is None:
        return ["gone"]
    found = ["type"] * (new["type"] != old["type"])
    found += ["required"] * (new["required"] and not old["required"])
    for key in ("min_value", "min_length"):
        found += [key] * (new.get(key, -math.inf) > old.get(key, -math.inf))
    for key in ("max_value", "max_length"):
        found += [key] * (new.get(key, math.inf) < old.get(key, math.inf))
    for key in ("choices", "channel_types"):
        found += [key] * (key in new and not (key in old and set(old[key]) <= set(new[key])))
    return found


@each_release
async def test_todays_commands_accept_all_that_a_releases_did(tavern, release):
    released, today = recorded("commands.json", release), commands_of(tavern.bot)
    assert released.keys() - today.keys() == set()
    faults = []
    for command, options in released.items():
        for name, option in options.items():
            faults += [(command, name, way) for way in narrowings(option, today[command].get(name))]
        for name, option in today[command].items():
            if name not in options and option["required"]:
                faults.append((command, name, "new and required"))
    assert faults == []
