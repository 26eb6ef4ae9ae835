"""Writes docs/diagnostics.md and docs/builtins.md from the interpreter's own definitions."""

from __future__ import annotations

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import yaml

import riad
from riad.checking.builtins import BUILTINS
from riad.diagnostics import Code

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "tools" / "diagnostic_examples.yaml"
MODULE_HEAD = "format: 1\nmodule: mine\ngame: orchard\n"
SCENARIO_HEAD = "format: 1\ngame: orchard\nscenarios:\n"
USUAL_COMMAND = "riad validate mine.yaml"
GENERATED = "<!-- Written by tools/references.py. Change the source, and run that. -->"
STAGES = {
    "reading": "Reading a file",
    "syntax": "The grammar of rules",
    "composition": "Modules and paths",
    "checking": "Names and types",
    "compiler": "What can be played",
    "workbench": "Legal, but surely unmeant",
    "engines": "In play",
    "bots": "In play",
    "lab": "In play",
    "scenarios": "Scenarios",
}
OTHER_STAGES = "Other files"


@dataclass(frozen=True)
class Example:
    """`shown` is each file as the page has it, and `files` its whole text."""

    shown: dict[str, str]
    files: dict[str, str]
    command: str


def declared_codes() -> dict[str, list[tuple[str, Code]]]:
    """Each code by name, with the stages that declare it."""
    codes: dict[str, list[tuple[str, Code]]] = {}
    package = Path(riad.__file__).parent
    for path in sorted(package.rglob("*.py")):
        for name in re.findall(r"^(\w+) = Code\(", path.read_text(encoding="utf-8"), re.MULTILINE):
            parts = path.relative_to(package).with_suffix("").parts
            code = getattr(import_module(".".join(("riad", *parts))), name)
            codes.setdefault(code.name, []).append((STAGES.get(parts[0], OTHER_STAGES), code))
    return codes


def game_and_examples() -> tuple[str, dict[str, Example]]:
    data = yaml.safe_load(EXAMPLES.read_text(encoding="utf-8"))
    return data["game"], {code: _example(written) for code, written in data["examples"].items()}


def _example(written: str | dict[str, str]) -> Example:
    entries = {"mine.yaml": written} if isinstance(written, str) else dict(written)
    command = entries.pop("run", USUAL_COMMAND)
    shown = {name: text.rstrip("\n") for name, text in entries.items()}
    return Example(shown, {name: f"{_head(name, text)}{text}\n" for name, text in shown.items()}, command)


def _head(name: str, text: str) -> str:
    if text.startswith("format:") or not name.endswith(".yaml"):
        return ""
    return SCENARIO_HEAD if name == "tests.yaml" else MODULE_HEAD.replace("mine", Path(name).stem)


def diagnostics_page() -> str:
    codes, (game, examples) = declared_codes(), game_and_examples()
    lines = [
        "# Diagnostics",
        GENERATED,
        "Every fault has a place and a code, such as `[unknown-name]`. Codes stay the same between releases; the "
        "messages may not. An error stops the rules from loading or the game from going on. A warning fails only "
        "`riad validate --strict`.",
        f"Each example gives its code with `{USUAL_COMMAND}`, unless it names another command. A module is shown "
        "without its `format`, `module` and `game`, and `tests.yaml` from after `scenarios:`. `\\xNN` stands for "
        "that byte. All are for this game, in `orchard/game.yaml`:",
        f"```yaml\n{game}```",
    ]
    stages = list(dict.fromkeys([*STAGES.values(), OTHER_STAGES]))
    for stage in stages:
        lines.append(f"## {stage}")
        for name, declared in sorted(codes.items()):
            if min((where for where, _ in declared), key=stages.index) == stage:
                lines += _entry(name, [code for _, code in declared], examples.get(name))
    return "\n\n".join(lines) + "\n"


def _entry(name: str, codes: list[Code], example: Example | None) -> list[str]:
    words = " Or: ".join(code.explanation for code in codes)
    lines = [f"### {name}", f"Warning. {words}" if codes[0].severity == "warning" else words]
    if example:
        for file, text in example.shown.items():
            label = "" if list(example.shown) == ["mine.yaml"] else f"`{file}`:\n\n"
            lines.append(f"{label}```text\n{text}\n```")
        lines += [f"Run `{example.command}`."] if example.command != USUAL_COMMAND else []
    return lines


def builtins_page() -> str:
    rows = [
        f"| `{each.name}({', '.join(each.parameters)})` | `{each.result}` | {' '.join(each.about.split())} |"
        for name in sorted(BUILTINS)
        for each in BUILTINS[name]
    ]
    library = (ROOT / "grammar" / "library.yaml").read_text(encoding="utf-8").partition("format: 1\n")[2].strip()
    lines = [
        "# Built-ins",
        GENERATED,
        "## Functions",
        "`T` is any one type, and `piece` a kind that has zones. `...` repeats the last parameter. A zone will do "
        "for a list. [The language](language.md#expressions) has the operators.",
        "\n".join(["| Function | Gives | |", "|---|---|---|", *rows]),
        "## The library",
        "Every game starts with these. A game's own declaration of one of the names replaces it, and a module can "
        "patch or hook them like any other.",
        f"```yaml\n{library}\n```",
    ]
    return "\n\n".join(lines) + "\n"


def pages() -> dict[Path, str]:
    return {ROOT / "docs" / "diagnostics.md": diagnostics_page(), ROOT / "docs" / "builtins.md": builtins_page()}


if __name__ == "__main__":
    for page, content in pages().items():
        page.write_text(content, encoding="utf-8", newline="\n")
