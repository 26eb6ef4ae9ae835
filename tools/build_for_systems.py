"""Builds a ruleset's native library for Windows and macOS, and checks that each is a library of that system's."""

import sys

import riad
from riad.engines.native.build import compiled
from riad.engines.native.image import translated

# With the bytes that a library for each begins with.
SYSTEMS = {"x86_64-windows-gnu": b"MZ", "aarch64-macos": b"\xcf\xfa\xed\xfe", "x86_64-macos": b"\xcf\xfa\xed\xfe"}

source = translated(riad.load("asara", ["professional"]).machine).source
for system, beginning in SYSTEMS.items():
    library = compiled(source, ("-target", system))
    if not (library.startswith(beginning) and b"riad_play" in library):
        sys.exit(f"{system}: what was built isn't a library that offers riad_play")
    print(f"{system}: {len(library) // 1024} KB")
