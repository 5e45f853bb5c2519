"""Reading a message's components, as Discord's JSON has them."""


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["accessory"]] if "accessory" in component else [])


def text_of(components):
    return "\n".join(each["content"] for each in walk(components) if "content" in each)


def buttons_of(components):
    return {each["label"]: each["custom_id"] for each in walk(components) if each["type"] == 2}
