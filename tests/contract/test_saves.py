"""A release's saved games open whole."""

import json

import pytest
from probes import STEADY_BOT, differences, frozen, label
from probes.commands import run, run_json
from probes.playing import replayed, unpacked

MARRAKESH = frozen("saves/marrakesh*.json.gz")
OTHERS = [save for save in frozen("saves/*.json.gz") if save not in MARRAKESH]


def as_released(save):
    return json.loads(save.with_name(save.name.replace(".json.gz", ".replay.json")).read_text(encoding="utf-8"))


@pytest.mark.parametrize("save", OTHERS, ids=label)
def test_a_save_replays_to_the_same_position(save):
    assert list(differences(as_released(save), replayed(save))) == []


@pytest.mark.parametrize("save", MARRAKESH, ids=label)
def test_a_save_of_marrakesh_replays_to_the_same_position(save):
    """A save holds its rules, so a correction to the shipped Marrakesh must not reach it."""
    assert list(differences(as_released(save), replayed(save))) == []


@pytest.mark.parametrize("save", [save for save in frozen("saves/*-unfinished.json.gz") if save in OTHERS], ids=label)
def test_an_unfinished_save_can_be_played_to_its_end(save, tmp_path):
    file, before = unpacked(save, tmp_path), as_released(save)["moves"]
    run("play", file, "--humans", 0, "--bot", STEADY_BOT)
    after = run_json("replay", file)
    assert (after["moves"][: len(before)], after["position"]["is_over"]) == (before, True)
