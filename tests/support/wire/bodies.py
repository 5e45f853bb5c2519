"""Discord's limits on what a request holds. Each check raises `Invalid`, naming the part."""

import re

from tests.support.components import walk

COMPONENTS_V2 = 1 << 15
LARGEST_FILE = 10 * 2**20
LARGEST_INTEGER = 2**53 - 1
ROW, BUTTON, MENU, FIELD, SECTION, TEXT, THUMBNAIL, GALLERY = 1, 2, 3, 4, 9, 10, 11, 12
CONTAINER, LABEL, RADIO_BUTTONS, CHECKBOXES = 17, 18, 21, 22

# By type of component: the least and the most that a field can hold.
SIZES = {
    ROW: {"components": (1, 5)},
    BUTTON: {"custom_id": (1, 100), "label": (0, 80), "url": (0, 512)},
    MENU: {"custom_id": (1, 100), "options": (1, 25), "placeholder": (0, 150)},
    FIELD: {"custom_id": (1, 100), "label": (1, 45), "placeholder": (0, 100), "value": (0, 4000)},
    SECTION: {"components": (1, 3)},
    TEXT: {"content": (1, 4000)},
    THUMBNAIL: {"description": (1, 1024)},
    GALLERY: {"items": (1, 10)},
    CONTAINER: {"components": (1, 40)},
    LABEL: {"label": (1, 45), "description": (1, 100)},
    RADIO_BUTTONS: {"custom_id": (1, 100), "options": (2, 10)},
    CHECKBOXES: {"custom_id": (1, 100), "options": (1, 10)},
}
OPTION_SIZES = {"label": (1, 100), "value": (1, 100), "description": (0, 100)}


class Invalid(Exception):
    pass


def _need(is_sound, what):
    if not is_sound:
        raise Invalid(what)


def _check_sizes(thing, sizes):
    for name, (least, most) in sizes.items():
        if thing.get(name) is not None:
            _need(least <= len(thing[name]) <= most, f"{name} must hold {least} to {most}")


def _check_components(components):
    """Gives them all, however deep."""
    found = list(walk(components))
    found += [each["component"] for each in found if "component" in each]
    for each in found:
        _check_sizes(each, SIZES.get(each["type"], {}))
        for option in each.get("options", []):
            _check_sizes(option, OPTION_SIZES)
        for item in each.get("items", []):
            _check_sizes(item, {"description": (1, 1024)})
        if each["type"] == ROW and len(each["components"]) > 1:
            kinds = {part["type"] for part in each["components"]}
            _need(kinds == {BUTTON}, "only buttons can share a row")
    ids = [each["custom_id"] for each in found if "custom_id" in each]
    _need(len(ids) == len(set(ids)), "a custom_id is repeated")
    return found


def check_message(message):
    """As it would be after the request, so an edit answers for whatever it leaves."""
    _check_sizes(message, {"content": (0, 2000), "attachments": (0, 10), "embeds": (0, 10)})
    found = _check_components(message["components"])
    if not message["flags"] & COMPONENTS_V2:
        rows = message["components"]
        _need(len(rows) <= 5 and all(row["type"] == ROW for row in rows), "at most five rows")
        return
    _need(not (message["content"] or message["embeds"]), "content or embeds beside components")
    _need(len(found) <= 40, "over 40 components")
    _need(sum(len(each.get("content", "")) for each in found) <= 4000, "over 4,000 characters")
    attached = {f"attachment://{each['filename']}" for each in message["attachments"]}
    for part in (part for each in found for part in each.get("items", [each])):
        url = (part.get("media") or part.get("file") or {}).get("url", "")
        _need(url in attached or not url.startswith("attachment:"), f"{url} is not attached")


def check_form(form):
    _check_sizes(form, {"custom_id": (1, 100), "title": (1, 45), "components": (1, 5)})
    _check_components(form["components"])


def check_choices(holder):
    _check_sizes(holder, {"choices": (0, 25)})
    for choice in holder.get("choices") or []:
        _check_sizes(choice, {"name": (1, 100)})
        _need(len(str(choice["value"])) <= 100, "a choice's value is too long")


def check_commands(commands):
    _need(len({each["name"] for each in commands}) == len(commands), "a name is repeated")
    for command in commands:
        if command.get("type", 1) == 1:
            _need(_check_command(command) <= 8000, f"/{command['name']} is over 8,000 characters")


def _check_command(part):
    """A command, or any option in it. Gives its length."""
    name, options = part["name"], part.get("options") or []
    _need(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"{name} is no name")
    _check_sizes({"description": ""} | part, {"description": (1, 100), "options": (0, 25)})
    check_choices(part)
    _need(len({each["name"] for each in options}) == len(options), "a name is repeated")
    required = [bool(each.get("required")) for each in options]
    _need(required == sorted(required, reverse=True), "required options come first")
    for bound in ("min_value", "max_value"):
        _need(abs(part.get(bound) or 0) <= LARGEST_INTEGER, f"{bound} is too large")
    choices = "".join(f"{each['name']}{each['value']}" for each in part.get("choices") or [])
    return len(name + part["description"] + choices) + sum(map(_check_command, options))
