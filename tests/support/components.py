"""Reading a message's components, as Discord's JSON has them."""

import dataclasses
import itertools
from typing import get_args


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["accessory"]] if "accessory" in component else [])


def _spaced(text):
    """A reader sees a no-break space as any other."""
    return text.replace("\u00a0", " ")


def text_of(components):
    return _spaced("\n".join(each["content"] for each in walk(components) if "content" in each))


def read_aloud(components):
    """Text, and pictures' alt text."""
    parts = (part for each in walk(components) for part in each.get("items", [each]))
    text = "\n".join(
        part.get("content") or part["description"]
        for part in parts
        if "content" in part or (part.get("description") and "type" not in part)
    )
    return _spaced(text)


def buttons_of(components, *, disabled=False):
    return {
        each["label"]: each["custom_id"]
        for each in walk(components)
        if each["type"] == 2 and each.get("disabled", False) == disabled
    }


def sample_ids(kinds):
    """Ids of these kinds, with each choice that a field has. No two numbers in one are alike."""
    for kind in kinds:
        choices = [
            get_args(field.type) or [place if field.type is int else "craps"]
            for place, field in enumerate(dataclasses.fields(kind), 1)
        ]
        yield from itertools.starmap(kind, itertools.product(*choices))
