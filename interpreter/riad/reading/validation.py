"""The JSON Schemas, applied to data in which every scalar is still text.

To an editor `3` is an integer and `true` a boolean. Here text has whichever of those types it can be read as, so
one schema serves both.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, reduce
from operator import getitem
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from riad.locations import grammar_dir

_SPELLINGS = {
    "integer": re.compile(r"[-+]?[0-9]{1,100}"),
    "number": re.compile(r"[-+]?[0-9]{1,100}(\.[0-9]+)?"),
    "boolean": re.compile("true|false|yes|no|on|off", re.IGNORECASE),
    "null": re.compile(""),
}
_Keyword = Callable[[Any, Any, Any, Any], Iterator[ValidationError]]


def violations(data: object, schema_name: str) -> Iterator[ValidationError]:
    yield from _validator(schema_name).iter_errors(data)


def spelling(value: object) -> str:
    """A constant of a schema as a user writes it."""
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


@cache
def _validator(schema_name: str) -> Any:
    types = Draft202012Validator.TYPE_CHECKER.redefine_many({name: _spelt_like(name) for name in _SPELLINGS})
    bounds = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
    keywords = {"$ref": _ref, "enum": _enum, "const": _const, **{name: _on_number(name) for name in bounds}}
    extend: Any = validators.extend
    return extend(Draft202012Validator, keywords, type_checker=types)(_schema(f"{schema_name}.schema.json"))


@cache
def _schema(address: str) -> Any:
    """A file, or a part of one after a `#`. jsonschema's own look-up takes as long as all the rest of its work."""
    file, _, pointer = address.partition("#")
    if file != address:
        return reduce(getitem, pointer.split("/")[1:], _schema(file))

    def placed(part: dict[str, Any]) -> dict[str, Any]:
        return part | {"$ref": file + part["$ref"]} if part.get("$ref", "").startswith("#") else part

    schema = json.loads((grammar_dir() / file).read_text(encoding="utf-8"), object_hook=placed)
    schema.pop("$schema", None)  # on meeting it, jsonschema would go back to its stock validator
    return schema


def _ref(validator: Any, address: str, instance: Any, schema: Any) -> Iterator[ValidationError]:
    yield from validator.descend(instance, _schema(address))


def _spelt_like(type_name: str) -> Callable[[Any, Any], bool]:
    return lambda _, instance: isinstance(instance, str) and bool(_SPELLINGS[type_name].fullmatch(instance))


def _on_number(keyword: str) -> _Keyword:
    def check(validator: Any, bound: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
        if validator.is_type(instance, "number"):
            for error in Draft202012Validator({keyword: bound}).iter_errors(float(instance)):
                yield ValidationError(error.message)

    return check


def _enum(validator: Any, allowed: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
    if not isinstance(instance, str) or instance.lower() not in (spelling(value).lower() for value in allowed):
        yield ValidationError("not among the allowed values")


def _const(validator: Any, allowed: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
    return _enum(validator, [allowed], instance, schema)
