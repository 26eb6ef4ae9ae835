import pytest

from riad import caching


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RIAD_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_an_entry_is_found_by_its_shelf_and_key_alone(folder):
    caching.store("one", "key", b"content")
    assert caching.recall("one", "key") == b"content"
    assert caching.recall("one", "other") is None
    assert caching.recall("two", "key") is None


@pytest.mark.parametrize("length", [0, 5, 16, 20])
def test_an_entry_that_was_cut_short_is_missing(folder, length):
    caching.store("one", "key", b"content")
    (entry,) = (folder / "one").iterdir()
    entry.write_bytes(entry.read_bytes()[:length])
    assert caching.recall("one", "key") is None


def test_another_version_of_riad_does_not_see_an_entry(folder, monkeypatch):
    caching.store("one", "key", b"content")
    monkeypatch.setattr(caching, "code_digest", lambda: b"next")
    assert caching.recall("one", "key") is None


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.write_text("a file where the folder should be")
    caching.store("one", "key", b"content")
    assert caching.recall("one", "key") is None


def test_a_shelf_does_not_grow_without_end(folder):
    for number in range(600):
        caching.store("one", str(number), keep=10)
    assert len(list((folder / "one").iterdir())) < 300
