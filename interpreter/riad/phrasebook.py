"""Riad's own phrases, from grammar/english.yaml."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import yaml

from riad.locations import grammar_dir


@cache
def _book() -> dict[str, Any]:
    text = (grammar_dir() / "english.yaml").read_text(encoding="utf-8")
    return dict(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))


def template(key: str) -> str:
    """A key is a section and a name: `steps.gain`. Gives "" if there is none."""
    section, _, name = key.partition(".")
    return str(_book()[section].get(name, ""))


def say(key: str, /, *items: object, **parts: object) -> str:
    return template(key).format(*items, **parts)


def inflected(form: str, words: str) -> str:
    for pattern, replacement in _book()["forms"][form]:
        if re.search(pattern, words):
            return re.sub(pattern, replacement, words, count=1)
    return words


def listed(items: Sequence[str], junction: str = "and") -> str:
    if len(items) < 2:
        return items[0] if items else say("things.nothing")
    return say(f"things.{junction}", first=template("things.comma").join(items[:-1]), last=items[-1])


def mended(text: str) -> str:
    """Puts right what joining phrases leaves wrong, such as "a apple"."""
    for pattern, replacement in _book()["mending"]:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def lower(text: str) -> str:
    """A title in the midst of a sentence. What has further capitals is a name, and keeps them all."""
    return text[:1].lower() + text[1:] if text[1:] == text[1:].lower() else text


def sentence(text: str) -> str:
    text = capital(mended(text))
    return text if not text or text[-1] in ".?!" else f"{text}."
