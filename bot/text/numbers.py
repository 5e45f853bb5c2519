"""Reading a number as people write it, in a form, a setting or a spreadsheet."""

import re
from decimal import Decimal

from bot.text import normal_form

_LONGEST = 40
# A mark before three digits groups thousands, since no amount has more than two decimals.
# India groups the higher digits in pairs.
_STYLES = (
    re.compile(r"(?P<whole>(?!0)\d{1,3}(?:,\d{2,3})*,\d{3})(?:\.(?P<fraction>\d+))?"),
    re.compile(r"(?P<whole>(?!0)\d{1,3}(?:\.\d{3})+)(?:,(?P<fraction>\d+))?"),
    re.compile(r"(?P<whole>(?!0)\d{1,3}(?:[ '’]\d{2,3})*[ '’]\d{3})(?:[.,](?P<fraction>\d*))?"),
    re.compile(r"(?=[.,]?\d)(?P<whole>\d*)(?:[.,](?P<fraction>\d*))?"),
)


def read_number(typed: str) -> Decimal | None:
    """Read `1,250`, `1.250`, `1 250`, `7,5` or `−3`. Gives `None` for anything else."""
    text = normal_form("NFKC", typed).strip()
    sign = "-" if text.startswith(("-", "−")) else ""
    digits = re.sub(r"^[-−+]", "", text)
    for style in _STYLES:
        if len(digits) < _LONGEST and (found := style.fullmatch(digits)):
            whole = re.sub(r"\D", "", found["whole"]) or "0"
            return Decimal(f"{sign}{whole}.{found['fraction'] or ''}")
    return None
