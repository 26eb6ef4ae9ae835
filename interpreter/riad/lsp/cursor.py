"""Where the cursor stands in a YAML file. It goes by indentation alone, since a file being typed seldom parses."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from riad.composition.paths import Path

ITEM = "-"  # among the keys, for an item of a list
_KEY = re.compile(r"""("[^"]*"|'[^']*'|[^\s"'#\[{|>][^#]*?) *:(?= |$)""")
_DASH = re.compile(r"-(?: +|$)")
_FLOW_TOKEN = re.compile(r""""[^"]*"?|(?<![\w.])'[^']*'?|(?<=\s)#.*|:(?=\s|$)|[][{},]""")
_OPENING = re.compile(r"""(?:[|>][-+0-9]*[^\n]*\n|["'])?""")


@dataclass(frozen=True)
class Cursor:
    """`start` and `end` bound the word at the cursor, and `begin` is where its key or value starts in `text`."""

    text: str
    keys: Path
    in_key: bool
    begin: int
    start: int
    end: int

    @property
    def word(self) -> str:
        return self.text[self.start : self.end].lower()

    @property
    def before(self) -> str:
        return self.text[self.begin : self.start].lower()

    @property
    def rest_of_line(self) -> str:
        return self.text[self.end :].partition("\n")[0]

    @property
    def path(self) -> Path:
        """The keys as in a game's own file: without a `with` part's, and with a patch's path taken apart."""
        keys = self.keys[2:] if self.keys[:1] == ("with",) and len(self.keys) > 1 else self.keys
        return (*segments(keys[1]), *keys[2:]) if keys[:1] in (("patch",), ("extend",)) and keys[1:] else keys

    def widened(self, letters: str) -> Cursor:
        """The same, where these too belong to a word."""
        start, end = _word_around(self.text, self.begin, self.start, letters)
        return replace(self, start=start, end=end)


def segments(path: str) -> Path:
    return tuple(quoted or plain for quoted, plain in re.findall(r'"([^"]+)"|([^."]+)', path))


def cursor_at(text: str, offset: int) -> Cursor | None:
    """None in a comment."""
    line_start = text.rfind("\n", 0, offset) + 1
    if re.search(r"(?:^|\s)#", re.sub(r'"[^"]*"', "", text[line_start:offset])):
        return None
    keys, in_key, begin = _in_blocks(text, offset, line_start)
    if text[begin:offset].startswith(("[", "{")):
        keys, in_key, begin = _in_brackets(text, offset, keys, begin)
    begin = offset - len(text[begin:offset].lstrip())
    if opening := _OPENING.match(text, begin, offset):
        begin = opening.end()
    return Cursor(text, keys, in_key, begin, *_word_around(text, begin, offset, ""))


def _word_around(text: str, begin: int, offset: int, letters: str) -> tuple[int, int]:
    def belongs(letter: str) -> bool:
        return letter.isalnum() or letter in f"_{letters}"

    start = end = offset
    while start > begin and belongs(text[start - 1]):
        start -= 1
    while end < len(text) and belongs(text[end]):
        end += 1
    return start, end


def _in_blocks(text: str, offset: int, line_start: int) -> tuple[Path, bool, int]:
    stack: list[tuple[int, str]] = []
    value: int | None = None  # where the value starts that the lines below may go on with
    in_key, begin, at = True, offset, 0
    for line in [*text[:line_start].split("\n")[:-1], text[line_start:].partition("\n")[0]]:
        here, at = at, at + len(line) + 1
        is_last = here == line_start
        column = len(line) - len(line.lstrip(" "))
        if is_last:
            column = min(column, offset - here)
        elif line.strip()[:1] in ("", "#"):
            continue
        if value is not None and stack and column > stack[-1][0]:
            in_key, begin = False, value
            continue
        depth = column + bool(_DASH.match(line, column))  # a list may stand in its key's own column
        stack = [entry for entry in stack if entry[0] < depth]
        is_item = False
        while (dash := _DASH.match(line, column)) and here + dash.end() <= offset:
            stack.append((column + 1, ITEM))
            column, is_item = dash.end(), True
        key = _KEY.match(line, column)
        in_key, begin, value = bool(key) or not is_item, here + column, None
        if key and here + key.end() <= offset:
            stack.append((column, key[1].strip("\"'").lower()))
            in_key, begin = False, min(at - 1 - len(line[key.end() :].lstrip()), offset)
        if (is_item or key) and text[begin : at - 1].strip()[:1] not in ("", "#"):
            value = begin
    return tuple(name for _, name in stack), in_key, begin


def _in_brackets(text: str, offset: int, keys: Path, begin: int) -> tuple[Path, bool, int]:
    inside: list[str | None] = []  # for each open bracket its key so far, which is None while that is being written
    for token in _FLOW_TOKEN.finditer(text, begin, offset):
        sign = token[0]
        if sign in ("[", "{"):
            inside.append(ITEM if sign == "[" else None)
        elif sign in ("]", "}"):
            del inside[-1:]
        elif sign == ":" and inside[-1:] == [None]:
            inside[-1] = text[begin : token.start()].strip().strip("\"'").lower()
        elif sign == "," and inside:
            inside[-1] = ITEM if inside[-1] == ITEM else None
        elif not sign.startswith("#"):
            continue
        begin = token.end()
    return (*keys, *(key for key in inside if key is not None)), inside[-1:] == [None], begin
