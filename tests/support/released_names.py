"""Where "mina" may be said whatever a server calls its money: in names that release 1 fixed."""

import re

_RELEASED = re.compile(r"\b(starting|stipend)_mina\b|/limit loss mina\b|`mina`", re.IGNORECASE)


def says_mina(text):
    return bool(re.search(r"(?<![a-z])minas?(?![a-z])", _RELEASED.sub("", text), re.IGNORECASE))
