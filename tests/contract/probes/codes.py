"""The codes of diagnostics, wherever in the package they are declared."""

from importlib import import_module
from pathlib import Path

import riad
from riad.diagnostics import Code


def facts():
    package = Path(riad.__file__).parent
    for path in package.rglob("*.py"):
        if "Code(" in path.read_text(encoding="utf-8"):
            parts = path.relative_to(package.parent).with_suffix("").parts
            declared = vars(import_module(".".join(parts).removesuffix(".__init__"))).values()
            yield from (f"{code.name}: {code.severity}" for code in declared if isinstance(code, Code))
