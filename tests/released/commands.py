"""The command tree, cut down to what decides whether Discord accepts an invocation."""

SUBCOMMANDS = (1, 2)
LIMITS = ("min_value", "max_value", "min_length", "max_length", "channel_types")
PREFIXES = {1: "/", 2: "user menu: ", 3: "message menu: "}


def commands_of(bot):
    payloads = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    return dict(sorted(leaf for each in payloads for leaf in _leaves(each, PREFIXES[each["type"]])))


def _leaves(command, prefix):
    name, options = prefix + command["name"], command.get("options", [])
    if any(each["type"] in SUBCOMMANDS for each in options):
        for each in options:
            yield from _leaves(each, f"{name} ")
    else:
        yield name, {each["name"]: _option(each) for each in options}


def _option(option):
    kept = {"type": option["type"], "required": option.get("required", False)}
    kept |= {key: option[key] for key in LIMITS if option.get(key) not in (None, [])}
    if option.get("choices"):
        kept["choices"] = [choice["value"] for choice in option["choices"]]
    return kept
