"""Checks a tree against one of the schemas in the grammar folder, and words what is wrong."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from riad.caching import recall, store
from riad.diagnostics import Diagnostic, Report, Span, did_you_mean
from riad.reading.codes import BAD_NAME, MISSING_KEY, NEWER_FORMAT, UNKNOWN_KEY, WRONG_VALUE, YAML_COLON
from riad.reading.complaints import NO_COLONS
from riad.reading.mappings import mapping_hint
from riad.reading.nodes import Mapping, Node, Scalar, Sequence

if TYPE_CHECKING:
    from jsonschema import ValidationError

FORMAT = 1
MOST_FAULTS = 200
_TYPE_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "array": "a list",
    "object": "`key: value` entries",
}
_BOUND_WORDS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "more than",
    "exclusiveMaximum": "less than",
}
_WORTH_REMEMBERING = 500  # characters


def check_schema(node: Node, schema_name: str, report: Report, *, partial: bool = False) -> bool:
    """Reports where the tree departs from `NAME.schema.json`, and says whether it fits.

    With `partial`, keys may be missing. In a schema, `errorMessage` words a failed `pattern`, `not` or `anyOf`.
    """
    if newer := _newer_format(node):
        report.add(newer)
        return False
    data = plain_data(node)
    key = repr((schema_name, partial, data))
    if recall("sound-files", key) is not None:
        return True
    from riad.reading.validation import violations  # jsonschema is slow to import, and to run

    found = (fault for error in violations(data, schema_name) for fault in _worded(error, node))
    faults = list(islice((fault for fault in found if not (partial and fault.code == MISSING_KEY.name)), MOST_FAULTS))
    report.add(*faults)
    if not faults and len(key) > _WORTH_REMEMBERING:
        store("sound-files", key)
    return not faults


def plain_data(node: Node) -> Any:
    """The tree as dicts, lists and strings."""
    match node:
        case Scalar():
            return node.text
        case Sequence():
            return [plain_data(item) for item in node.items]
        case Mapping():
            return {name: plain_data(value) for name, value in node.entries.items()}


def _newer_format(node: Node) -> Diagnostic | None:
    written = node.scalar("format") if isinstance(node, Mapping) else None
    if written and re.fullmatch(r"[0-9]+(\.[0-9]+)?", written.text) and float(written.text) > FORMAT:
        message = f"this file is in format {written.text}, and this release of Riad reads format {FORMAT}"
        return NEWER_FORMAT.at(written.span, message, "upgrade Riad")
    return None


def _located(root: Node, path: Iterable[str | int]) -> tuple[Node, Scalar | None]:
    """The node at a path, and the nearest key above it."""
    node = root
    key: Scalar | None = None
    for step in path:
        if isinstance(node, Mapping):
            key, node = node.keys[str(step)], node.entries[str(step)]
        elif isinstance(node, Sequence):
            node = node.items[int(step)]
    return node, key


def _worded(error: ValidationError, root: Node) -> Iterator[Diagnostic]:
    node, key = _located(root, error.absolute_path)
    schema: dict[str, Any] = error.schema if isinstance(error.schema, dict) else {}
    wanted: Any = error.validator_value
    subject = f"`{key.text}`" if key else "the file"
    is_empty = isinstance(node, Scalar) and not node.text
    place = key.span if key and is_empty else node.span
    if isinstance(node, Mapping) and isinstance(error.instance, str):  # the fault is in a key
        hint = schema.get("errorMessage", "")
        yield BAD_NAME.at(node.keys[error.instance].span, f"`{error.instance}` can't be a name here", hint)
        return
    match error.validator:
        case "additionalProperties" if isinstance(node, Mapping):
            yield from (_unknown_key(node, name, schema) for name in _unknown_names(node, schema))
        case "required" if isinstance(node, Mapping):
            start = key.span if key else Span(place.source, place.start, place.start)
            yield from _missing_keys(node, schema, subject, start)
        case "anyOf" | "oneOf" if branch := _nearest_branch(error):
            for inner in branch:
                yield from _worded(inner, root)
        case _ if is_empty:
            yield WRONG_VALUE.at(place, f"{subject} has no value" if key else "the file is empty")
        case "type":
            path = [step for step in error.absolute_path if isinstance(step, str)]
            yield _wrong_type(node, subject, [wanted] if isinstance(wanted, str) else wanted, path)
        case "enum" | "const":
            yield _not_allowed(node, subject, wanted if error.validator == "enum" else [wanted])
        case str(bound) if bound in _BOUND_WORDS:
            yield WRONG_VALUE.at(place, f"{subject} must be {_BOUND_WORDS[bound]} {wanted}")
        case "minItems" | "minProperties":
            yield WRONG_VALUE.at(place, f"{subject} needs at least {wanted} {'entry' if wanted == 1 else 'entries'}")
        case "maxItems" | "maxProperties":
            yield WRONG_VALUE.at(place, f"{subject} takes at most {wanted} {'entry' if wanted == 1 else 'entries'}")
        case _:
            what = f"`{node.text}`" if isinstance(node, Scalar) else "this"
            hint = schema.get("errorMessage") or schema.get("description", "")
            yield WRONG_VALUE.at(place, f"{what} can't stand in {subject}", hint)


def _nearest_branch(error: ValidationError) -> list[ValidationError]:
    """Of the forms that a value may take, the faults under the one that it most resembles."""
    if isinstance(error.schema, dict) and "errorMessage" in error.schema:
        return []
    branches: dict[str | int, list[ValidationError]] = {}
    for inner in error.context or ():
        branches.setdefault(inner.relative_schema_path[0], []).append(inner)

    def distance(faults: list[ValidationError]) -> tuple[bool, int]:
        return any(fault.validator == "type" and not fault.relative_path for fault in faults), len(faults)

    return min(branches.values(), key=distance, default=[])


def _unknown_names(node: Mapping, schema: dict[str, Any]) -> list[str]:
    if schema.get("additionalProperties") is not False:
        return []
    known, patterns = schema.get("properties", {}), schema.get("patternProperties", {})
    unknown = (name for name in node.entries if name not in known)
    return [name for name in unknown if not any(re.search(pattern, name) for pattern in patterns)]


def _unknown_key(node: Mapping, name: str, schema: dict[str, Any]) -> Diagnostic:
    known = list(schema.get("properties", {}))
    suggestion = did_you_mean(name, known)
    span = node.keys[name].span
    if re.match(r"[^\s:]+:\S", name):
        return UNKNOWN_KEY.at(span, f"unknown key `{name}`", "put a space after the colon")
    if " " in name and not suggestion:
        return _rule_as_key(node.keys[name])
    return UNKNOWN_KEY.at(span, f"unknown key `{name}`", suggestion or f"the keys here are {_either(known, 'and')}")


def _missing_keys(node: Mapping, schema: dict[str, Any], subject: str, place: Span) -> Iterator[Diagnostic]:
    unknown = _unknown_names(node, schema)
    for name in schema["required"]:
        explained = any(" " in other or did_you_mean(other, [name]) for other in unknown)
        if name not in node.entries and not explained:
            meaning = schema.get("properties", {}).get(name, {}).get("description", "")
            hint = meaning[:1].lower() + meaning[1:].removesuffix(".")
            yield MISSING_KEY.at(place, f"{subject} needs `{name}`", hint)


def _wrong_type(node: Node, subject: str, types: list[str], path: list[str]) -> Diagnostic:
    hint = ""
    if "string" in types:
        types = [name for name in types if name in ("string", "array", "object")]
        if isinstance(node, Mapping):
            spaced = [key for key in node.keys.values() if " " in key.text]
            if spaced and not node.span.text.startswith("{"):
                return _rule_as_key(spaced[0])
            hint = mapping_hint(node, path, takes_list="array" in types)
    elif "object" in types and isinstance(node, Scalar) and re.match(r"\S+:\S", node.text):
        hint = "put a space after the colon"
    wanted = " or ".join(_TYPE_WORDS[name] for name in types if name in _TYPE_WORDS) or "no value"
    found = _TYPE_WORDS["array" if isinstance(node, Sequence) else "object"]
    if isinstance(node, Scalar):
        found = f"`{node.text}`" if len(node.text) < 40 and "\n" not in node.text else "text"
    return WRONG_VALUE.at(node.span, f"{subject} takes {wanted} here, not {found}", hint)


def _rule_as_key(key: Scalar) -> Diagnostic:
    return YAML_COLON.at(key.span, f"because of the colon after it, YAML took `{key.text}` for a key", NO_COLONS)


def _not_allowed(node: Node, subject: str, allowed: list[object]) -> Diagnostic:
    from riad.reading.validation import spelling

    words = [spelling(value) for value in allowed]
    hint = did_you_mean(node.text, words) if isinstance(node, Scalar) else ""
    return WRONG_VALUE.at(node.span, f"{subject} must be {_either(words, 'or')}", hint)


def _either(words: list[str], conjunction: str) -> str:
    quoted = [f"`{word}`" for word in words]
    return f"{', '.join(quoted[:-1])} {conjunction} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)
