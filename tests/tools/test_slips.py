import importlib.util
import sys
from pathlib import Path

from riad.diagnostics import Diagnostic, SourceFile, Span

spec = importlib.util.spec_from_file_location("slips", Path(__file__).parents[2] / "tools" / "slips.py")
slips = sys.modules["slips"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(slips)


def test_a_sample_of_slips_is_pointed_out():
    """The bounds are below the goals, since so small a sample changes with every edit of these games."""
    files = slips.rules_files(["goofspiel", "kuhn-poker", "tic-tac-toe"])
    outcomes = [slips.judge(slip, files) for slip in slips.draw(files, 60, seed=0)]
    lines, words = slips.tally(outcomes)
    assert [each.crash for each in outcomes if each.crash] == []
    assert len(lines) >= 45 and sum(lines) >= 0.85 * len(lines)
    assert len(words) >= 15 and sum(words) >= 0.8 * len(words)


def test_another_line_or_another_word_is_a_miss():
    source = SourceFile("a.yaml", "one: 1\ntwo: 2\n")
    slip = slips.Slip("misspelt key", slips.Spot(Path("a.yaml"), source.text, 7, 10), "tow")

    def is_miss(start, word):
        first = Diagnostic("unknown-key", "error", Span(source, start, start + 3), "", f"did you mean `{word}`?")
        return slips.Outcome(slip, first).is_miss

    assert (is_miss(7, "two"), is_miss(0, "two"), is_miss(7, "town")) == (False, True, True)
