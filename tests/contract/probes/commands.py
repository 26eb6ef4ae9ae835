"""The commands and their flags, as `--help` lists them."""

import io
import json
import re
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

from riad.cli import main


def run(*arguments, typed="", exits=0):
    """Runs `riad` in this process, and gives its standard output."""
    out, err, arguments = io.StringIO(), io.StringIO(), [str(each) for each in arguments]
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", io.StringIO(typed)):
        code = main(arguments)
    told = f"{err.getvalue()}\n{out.getvalue()[-3000:]}"
    assert code == exits, f"`riad {' '.join(arguments)}` exits with {code}, not {exits}:\n{told}"
    return out.getvalue()


def run_json(*arguments, exits=0):
    printed = run(*arguments, "--format", "json", exits=exits)
    assert printed.startswith("{"), f"riad {arguments} prints no JSON object: {printed[:200]}"
    return json.loads(printed)


def flags():
    for flag in ("-h", "--help", "-V", "--version"):
        run(flag)
        yield f"riad {flag}"
    for command in re.findall(r"^ +([a-z-]+)  ", run("--help"), re.MULTILINE):
        yield f"riad {command}"
        for written in re.findall(r"^  (-\S.*?)(?:  |$)", run(command, "--help"), re.MULTILINE):
            names, value = re.fullmatch(r"(-[\w-]+(?:(?:, | / )-[\w-]+)*) ?(.*)", written).groups()
            for name in re.split(", | / ", names):
                yield f"riad {command} {name}{' VALUE' if value else ''}"
                if "|" in value:
                    yield from (f"riad {command} {name} {choice}" for choice in value.strip("<>[]{}").split("|"))
