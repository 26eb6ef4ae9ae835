"""Symbolic links, which Windows allows only in its developer mode."""

from contextlib import suppress

import pytest


def link(path, target):
    with suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("this needs a symbolic link")
