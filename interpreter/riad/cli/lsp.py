"""`riad lsp`."""

from __future__ import annotations

import sys
from typing import Annotated

from typer import Option

from riad.cli.output import note


def run(
    stdio: Annotated[bool, Option("--stdio", help="Changes nothing. Some editors pass it to every server.")] = False,
) -> int:
    """Run the language server, on standard input and output. An editor starts it."""
    from riad.lsp.server import serve
    from riad.web.looks import Looks

    if sys.stdin.isatty():
        note("Waiting for an editor to speak the Language Server Protocol. Ctrl-C stops.")
    return 0 if serve(lambda rules: Looks(rules).faults) else 1  # as the protocol asks
