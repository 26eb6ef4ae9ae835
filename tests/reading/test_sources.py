import codecs

import pytest

from riad.diagnostics import RulesError
from riad.reading import read_source
from riad.reading.sources import MAX_FILE_SIZE

TEXT = "title: Tür – groß\nabout: x\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_usual_way_of_saving_reads_alike(tmp_path, encoding, line_end):
    path = tmp_path / "Würfel.yaml"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_source(path).text == TEXT


def refusal(path):
    with pytest.raises(RulesError) as caught:
        read_source(path)
    return caught.value.diagnostics[0]


@pytest.mark.parametrize(
    ("data", "encoding", "place"),
    [
        ("a: ü\r\nb: ".encode() + b"\xfc", "UTF-8", (2, 4)),
        (b"a: \x81", "UTF-8", (1, 4)),
        (codecs.BOM_UTF16_LE + "a: b".encode("utf-16-le") + b"x", "UTF-16", (1, 5)),
    ],
)
def test_damaged_text_names_the_encoding_and_the_place(tmp_path, data, encoding, place):
    (tmp_path / "a.yaml").write_bytes(data)
    fault = refusal(tmp_path / "a.yaml")
    assert (fault.code, (fault.line, fault.column)) == ("encoding", place)
    assert encoding in fault.message


def test_what_is_no_file(tmp_path):
    assert {refusal(path).code for path in (tmp_path, tmp_path / "none", tmp_path / ("x" * 5000))} == {
        "unreadable-file"
    }


def test_size_limit(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_bytes(b"#" * MAX_FILE_SIZE)
    assert len(read_source(path).text) == MAX_FILE_SIZE
    path.write_bytes(b"#" * (MAX_FILE_SIZE + 1))
    assert refusal(path).code == "file-limit"
