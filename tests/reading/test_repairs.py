import pytest

from riad.diagnostics import Report, SourceFile
from riad.reading import read_document

SOUND = """\
format: 1
kinds:
  tree:
    fields:
      price: cost
      height: number
values:
  basket:
    type: number
    is: 2
procedures:
  harvest: |
    gain 1 apple
    gain 1 pear
  rest: nothing
"""


def faults(text):
    report = Report()
    tree = read_document(SourceFile("a.yaml", text), "part", report)
    assert (tree is None) == report.has_errors
    return report.diagnostics


def test_a_sound_file():
    assert faults(SOUND) == []


@pytest.mark.parametrize("shift", [-2, -1, 1, 2])
def test_a_shifted_line_is_the_one_blamed(shift):
    lines = SOUND.split("\n")
    blamed = {}
    for index, line in enumerate(lines[:-1]):
        indent = len(line) - len(line.lstrip()) + shift
        if indent >= 0 and (
            found := faults("\n".join([*lines[:index], " " * indent + line.lstrip(), *lines[index + 1 :]]))
        ):
            blamed[index + 1] = [fault.line for fault in found]
    assert len(blamed) >= 7  # a line without siblings may move and still be right
    assert blamed == {number: [number] for number in blamed}


def test_the_mend_is_given():
    (fault,) = faults(SOUND.replace("    fields:", "  fields:"))
    assert (fault.code, fault.span.text, fault.hint) == ("indent", "fields:", "indent it by 4 spaces")


def test_a_lost_colon():
    (fault,) = faults(SOUND.replace("harvest: |", "harvest |"))
    assert (fault.line, fault.hint) == (12, "write `harvest: |`")


@pytest.mark.parametrize(("right", "wrong"), [("type:", "tpye:"), ("is: 2", "si: 2"), ("values:", "valus:")])
def test_a_misspelling_is_not_taken_for_an_indent(right, wrong):
    assert [fault.code for fault in faults(SOUND.replace(right, wrong))] == ["unknown-key"]
