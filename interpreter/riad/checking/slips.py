"""Finds the one word to blame where a slip in a declaration shows up as errors at its uses.

Of two spellings that are one keystroke apart, the slip is the one that the rules have only once. It is mended, and if
that cures the errors, it is reported in place of them.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

from riad.checking.builtins import BUILTINS
from riad.checking.codes import MISSPELT_NAME, TOO_MANY, UNKNOWN_NAME, WRONG_TYPE
from riad.composition import Bundle, RulesFile
from riad.diagnostics import Diagnostic, Span
from riad.diagnostics.spelling import one_slip_apart
from riad.reading.codes import INDENT, LIMIT, YAML_SYNTAX
from riad.syntax.codes import INDENTATION, SYNTAX, TOO_COMPLEX
from riad.syntax.parser import keywords

# Each try loads the rules again, so there are few, and none for rules that are large or already past a limit.
_MOST_TRIES = 3
_MOST_CHARACTERS = 300_000
_PAST_A_LIMIT = {code.name for code in (TOO_MANY, TOO_COMPLEX, LIMIT)}
_PLACED_WELL = {code.name for code in (SYNTAX, INDENTATION, INDENT, YAML_SYNTAX)}
_FAULTS_FOLLOWED = 3
_MOST_WORDS = 12  # of one error, each compared with all the others
_USES_SHOWN = 3
_WORD = re.compile(r"\b[^\W\d]\w{1,60}\b")


@dataclass(frozen=True)
class _Mend:
    """`cause` is the error that led to it."""

    place: Span
    written: str
    cause: Diagnostic


def traced(
    bundle: Bundle, found: list[Diagnostic], faults_of: Callable[[Bundle], list[Diagnostic]]
) -> list[Diagnostic]:
    """The diagnostics, with one for the slip in place of all that it explains. `faults_of` loads other rules."""
    errors = [each for each in found if each.severity == "error"]
    too_large = sum(len(file.text) for file in bundle.files) > _MOST_CHARACTERS
    if too_large or any(each.code in _PAST_A_LIMIT for each in errors):
        return found
    words = _Words(bundle)
    followed = [each for each in errors if each.code not in _PLACED_WELL or "reads as" in each.hint][:_FAULTS_FOLLOWED]
    tried: dict[tuple[str, int, str], _Mend] = {}
    mends = chain.from_iterable(map(words.mends, followed))
    fresh = (
        mend for mend in mends if tried.setdefault((mend.place.file, mend.place.start, mend.written), mend) is mend
    )
    for mend in islice(fresh, _MOST_TRIES):
        left = {_mark(each) for each in faults_of(_mended(bundle, mend)) if each.severity == "error"}
        if _mark(mend.cause) not in left and left <= set(map(_mark, errors)):
            cured = [each for each in errors if _mark(each) not in left]
            return [_blame(mend, cured), *(each for each in found if each not in cured)]
    return found


def _mark(fault: Diagnostic) -> tuple[str, str, int]:
    return fault.code, fault.file, fault.line


def _mended(bundle: Bundle, mend: _Mend) -> Bundle:
    def again(file: RulesFile) -> RulesFile:
        text, place = mend.place.source.text, mend.place
        return (
            RulesFile(file.name, text[: place.start] + mend.written + text[place.end :])
            if file.name == place.file
            else file
        )

    parts, modules, sheets = (tuple(map(again, files)) for files in (bundle.parts, bundle.modules, bundle.sheets))
    return replace(bundle, game=again(bundle.game), parts=parts, modules=modules, sheets=sheets)


def _blame(mend: _Mend, cured: list[Diagnostic]) -> Diagnostic:
    place, hint = mend.place, f"did you mean `{mend.written}`?"
    uses = [(each.span, each.message) for each in cured[:_USES_SHOWN]]
    if place.text.isspace():
        name = Span(place.source, place.end, place.end + len(mend.cause.span.text))
        message = f"`{name.text}` is indented so far that it is part of the entry above, and isn't declared"
        return INDENT.at(name, message, f"indent it by {len(mend.written)} spaces", uses)
    if not _WORD.fullmatch(place.text) or place.text.lower() in ("true", "false"):
        wanted = "a number" if mend.written.isdigit() else "a condition"
        message = f"this is `{place.text}`, but each rule that uses `{mend.cause.span.text}` needs {wanted}"
        return WRONG_TYPE.at(place, message, related=uses)
    for each in cured:
        if (each.file, each.span.start, each.span.text) == (place.file, place.start, place.text):
            return replace(each, hint=hint)
    return MISSPELT_NAME.at(
        place, f"`{place.text}` is written only here, and the rules need `{mend.written}`", hint, uses
    )


class _Words:
    def __init__(self, bundle: Bundle) -> None:
        self._sources = [file.source() for file in bundle.files if file is not bundle.library]
        self._text = "\n".join(file.text for file in bundle.files).lower()

    @cached_property
    def _counts(self) -> Counter[str]:
        """The words of the language count as common ones."""
        return Counter(_WORD.findall(self._text)) + Counter(dict.fromkeys((*keywords(), *BUILTINS), 2))

    @cached_property
    def _part_counts(self) -> Counter[str]:
        return Counter(re.findall(r"[^\W_]+", self._text))

    def mends(self, fault: Diagnostic) -> Iterator[_Mend]:
        name, hinted = fault.span.text.lower(), re.fullmatch("did you mean `(.*)`\\?", fault.hint)
        if hinted and self._is_slip_of(name, hinted[1]):
            return  # the error says it all
        if fault.code == WRONG_TYPE.name and _WORD.fullmatch(name):
            yield from self._retypings(name, fault)
        if fault.code == UNKNOWN_NAME.name and _WORD.fullmatch(name):
            yield from self._outdents(name, fault)
        named = dict.fromkeys(_WORD.findall(" ".join(re.findall("`([^`]*)`", fault.message)).lower()))
        needed = [spelling for word in named for spelling in (word, word.removesuffix("s")) if self._counts[word]]
        pairs = [(slip, word) for word in needed[:_MOST_WORDS] for slip in self._counts if self._is_slip_of(slip, word)]
        on_line = _WORD.findall(fault.span.source.line_text(fault.line).lower())
        for slip in [word for word in on_line if self._counts[word] == 1][:_MOST_WORDS]:
            near = [word for word in self._counts if self._is_slip_of(slip, word)]
            pairs += [(slip, word) for word in sorted(near, key=lambda word: -self._counts[word])[:2]]
        for slip, word in sorted(pairs, key=lambda pair: f"`{pair[0]}`" not in fault.hint + fault.message):
            yield from (_Mend(place, word, fault) for place in self._places(rf"\b({slip})\b"))

    def _is_slip_of(self, slip: str, word: str) -> bool:
        """Where both are there once, `pay_prce` is the slip of `pay_price` if `price` is elsewhere too."""
        if self._counts[slip] != 1 or not one_slip_apart(slip, word):
            return False
        slips, words = (sorted(self._part_counts[part] for part in each.split("_") if part) for each in (slip, word))
        return self._counts[word] > 1 or slips[:1] < words[:1]

    def _retypings(self, name: str, fault: Diagnostic) -> Iterator[_Mend]:
        """A named constant that is of no use anywhere as it stands."""
        for place in self._places(rf"^ *{name}: *(?:\{{[^\n]*?\b(?:is|default): *)?([0-9]+|true|false) *(?:[,}}#]|$)"):
            yield _Mend(place, "true" if place.text.isdigit() else "1", fault)

    def _outdents(self, name: str, fault: Diagnostic) -> Iterator[_Mend]:
        """A declaration that has slid into the block of text above it."""
        for place in islice(self._places(rf"^( {{3,}}){name}(?:\(.*\))?:"), 1):
            yield _Mend(place, " " * ((len(place.text) - 1) // 2 * 2), fault)

    def _places(self, pattern: str) -> Iterator[Span]:
        for source in self._sources:
            for found in re.finditer(pattern, source.text, re.IGNORECASE | re.MULTILINE):
                yield Span(source, *found.span(1))
