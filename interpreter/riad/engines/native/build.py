"""Compiles C with the toolchain of the `ziglang` package, which is the same on every system."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from riad.diagnostics import RiadError
from riad.locations import cache_dir

RUNTIME = Path(__file__).with_name("runtime")
SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")

_FLAGS = ("-std=c11", "-fPIC", "-fvisibility=hidden", "-fno-stack-protector", "-g0", "-s")
# The bots' sums must round alike everywhere, so no multiplication is fused with an addition.
_FOR_RUNTIME = ("-O2", "-ffp-contract=off", "-fno-math-errno")
# With less inlining than -O2 the rules compile in half the time, and run as fast.
_FOR_RULES = ("-O1", "-mllvm", "-inline-threshold=25", "-fbracket-depth=2048", "-w")
_LONGEST_COMPLAINT = 400


class BuildError(RiadError):
    """The native engine can't be had, for the reason given."""


@cache
def processor() -> str:
    """What the code is built for. The bots gain much from AVX2, and nothing else is worth a cache entry of its own."""
    found = np.show_config(mode="dicts")["SIMD Extensions"]  # type: ignore[no-untyped-call, unused-ignore]
    return "x86_64_v3" if {"AVX2", "X86_V3"} & {*found.get("baseline", ()), *found.get("found", ())} else "baseline"


def compiled(source: str, target: Sequence[str] = ()) -> bytes:
    """A shared library of the generated source and the runtime. `target` may name another system than this one."""
    try:
        with tempfile.TemporaryDirectory(prefix="riad-") as folder:
            rules, library = Path(folder, "rules.c"), Path(folder, "rules.library")
            rules.write_text(source, encoding="ascii")
            flags = [*_FLAGS, f"-mcpu={'baseline' if target else processor()}", *target, f"-I{RUNTIME}"]
            # zig keeps the runtime's object in its cache, so only the first build pays for it.
            runtime = str(Path(folder, "runtime.o"))
            _zig("cc", *flags, *_FOR_RUNTIME, "-c", str(RUNTIME / "all.c"), "-o", runtime)
            _zig("cc", *flags, *_FOR_RULES, "-shared", str(rules), runtime, "-o", str(library))
            return library.read_bytes()
    except OSError as error:
        raise BuildError(str(error)) from None


def _zig(*arguments: str) -> None:
    home = str(cache_dir() / "zig")
    environment = os.environ | {"ZIG_GLOBAL_CACHE_DIR": home, "ZIG_LOCAL_CACHE_DIR": home}
    command = [sys.executable, "-m", "ziglang", *arguments]
    done = subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        complaint = " ".join(done.stderr.split())[:_LONGEST_COMPLAINT]
        raise BuildError(f"the C compiler failed: {complaint or f'exit code {done.returncode}'}")
