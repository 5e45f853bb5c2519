"""Text from a file, however it was saved."""

import codecs
import re

from charset_normalizer import from_bytes

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel and Notepad write outside Unicode, likeliest first.
_WESTERN = ("cp1252", "mac_roman", "cp850")
_OTHERS = ["cp1251", "cp1250", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "gb18030", "cp949"]
# Signs of the wrong Western table: runs of accents, or a symbol or capital inside a word.
_GARBLED = re.compile(
    r"œ[^uid]|[a-z][–—][a-z]|"
    r"[^\x00-\x7f]{3}|[a-z][À-ÞŒŠŽŸ]|[‡ˆ‰‹›†ƒ‚„˜¡¢¤¥¦§¨¯±³µ¶¸¹¼¾·ˇ˘˚¸˝˛∑∏∫√∂][a-z]|[a-z][‡ˆ‰‹†ƒ‚„¢³¹]"
)


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the name of its encoding when that had to be guessed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    head = data[:1000]
    if encoding == "utf-8" and head.count(0) > len(head) / 4:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        return _clean(data.decode(encoding)), None
    except UnicodeDecodeError:
        pass
    for guess in _WESTERN:
        text = data.decode(guess, errors="replace")
        if "\ufffd" not in text and not _GARBLED.search(text):
            return _clean(text), guess
    best = from_bytes(data, cp_isolation=_OTHERS).best()
    guess = best.encoding if best else _WESTERN[0]
    return _clean(data.decode(guess, errors="replace")), guess


def _clean(text: str) -> str:
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
