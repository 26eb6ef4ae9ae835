"""Symbolic links, which Windows allows only in its developer mode."""

import pytest


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError as error:
        pytest.skip(f"this needs a symbolic link: {error}")
