"""Games that the first release saved, and the scores that it gave them. Never write the archive anew.

Those called `base-…` and `all-…` are random games of Marrakesh. The other ones of Marrakesh have a module, early.yaml,
that brings one effect about before play. The rest are of a shop, each with rules that one correction concerns.
"""

import json
import tarfile
from functools import cache
from pathlib import Path

from riad.saves import SavedGame


@cache
def old_text(name):
    with tarfile.open(Path(__file__).parents[1] / "saves" / "first-release.tar.xz") as archive:
        return archive.extractfile(f"{name}.json").read().decode()


def old_save(name):
    return SavedGame.from_text(old_text(name))


def old_scores(name):
    return json.loads(old_text("scores"))[name]
