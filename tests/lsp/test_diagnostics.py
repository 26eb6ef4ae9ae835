from lsprotocol import types

SCENARIO = "format: 1\ngame: orchard\nscenarios:\n  picking:\n    run: turn.pick\n    expect:\n      my apples: 2\n"


def places(faults):
    return [(each.code, each.range.start.line + 1, each.range.start.character) for each in faults]


def test_a_fault_in_unsaved_rules_text_is_marked_and_then_cleared(editor):
    editor.type("mine.yaml", editor.head + "rules:\n  more: |\n    after turn\n      gain baskte pears\n")
    [fault] = editor.faults("mine.yaml")
    assert (places([fault]), fault.range.end.character) == ([("unknown-name", 7, 11)], 17)
    assert "did you mean `basket`?" in fault.message
    editor.type("mine.yaml", editor.head + "rules:\n  more: after turn do gain basket pears\n")
    assert editor.faults("mine.yaml") == []


def test_columns_count_utf16_units_whatever_the_line_ends(editor):
    text = editor.head + 'rules:\n  more: after turn do say "🍐🍐", gain 1 paer\n'
    editor.type("mine.yaml", text.replace("\n", "\r\n"))
    assert places(editor.faults("mine.yaml")) == [("unknown-name", 5, len('  more: after turn do say "", gain 1 ') + 4)]


def test_a_burst_of_edits_is_checked_at_its_end(editor):
    editor.type("mine.yaml", editor.head)
    editor.faults("mine.yaml")
    for length in range(1, 30):
        editor.type("mine.yaml", editor.head + "title: " + "x" * length)
    assert editor.faults("mine.yaml") == []
    assert len(editor.published("mine.yaml")) < 10


def test_a_fault_with_two_places_has_both(editor):
    editor.type("mine.yaml", editor.head + "title: A\ntitle: B\n")
    [fault] = editor.faults("mine.yaml")
    [other] = fault.related_information
    assert (fault.range.start.line, other.location.range.start.line) == (4, 3)
    assert other.location.uri == editor.uri("mine.yaml")


def test_an_edit_of_a_part_shows_in_the_files_that_it_breaks_until_it_is_closed(editor):
    editor.type("orchard/trees.yaml", editor.trees.replace("price", "fee"))
    assert places(editor.faults("orchard/game.yaml")) == [("unknown-name", 26, 18)]
    [notice] = editor.faults("orchard/trees.yaml")
    assert notice.severity == types.DiagnosticSeverity.Information and "game.yaml" in notice.message
    editor.close("orchard/trees.yaml")
    assert editor.faults("orchard/game.yaml", until=lambda faults: not faults) == []


def test_lints_are_warnings(editor):
    editor.type("mine.yaml", editor.head + "values:\n  spare: 3\n")
    [fault] = editor.faults("mine.yaml")
    assert (fault.code, fault.severity) == ("never-used", types.DiagnosticSeverity.Warning)


def test_a_with_part_is_checked_with_its_module(editor):
    editor.write("orchard/modules/bees.yaml", "format: 1\nmodule: bees\ngame: orchard\nvalues: {swarm: 1}\n")
    editor.type("mine.yaml", editor.head + "with:\n  bees:\n    patch:\n      values.swram: 2\n")
    assert places(editor.faults("mine.yaml")) == [("bad-path", 7, 13)]


def test_a_scenario_is_checked_against_unsaved_rules(editor):
    editor.type("orchard/scenarios/s.yaml", SCENARIO.replace("my apples", "my aples"))
    assert places(editor.faults("orchard/scenarios/s.yaml")) == [("unknown-name", 7, 9)]
    editor.type("orchard/scenarios/s.yaml", SCENARIO)
    assert editor.faults("orchard/scenarios/s.yaml") == []
    editor.type("orchard/game.yaml", editor.game.replace("is: 2", "is: 3"))
    [failure] = editor.faults("orchard/scenarios/s.yaml", until=bool)
    assert (failure.range.start.line, failure.severity) == (6, types.DiagnosticSeverity.Warning)


def test_a_change_on_disk_is_noticed(editor):
    editor.type("mine.yaml", editor.head + "patch:\n  values.basket: 3\n")
    assert editor.faults("mine.yaml") == []
    editor.write("orchard/game.yaml", editor.game.replace("basket", "load"))
    event = types.FileEvent(editor.uri("orchard/game.yaml"), types.FileChangeType.Changed)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert places(editor.faults("mine.yaml", until=bool)) == [("bad-path", 5, 9)]


def test_a_file_without_its_game_is_told_so(editor):
    editor.type("mine.yaml", editor.head.replace("orchard", "nowhere"))
    assert places(editor.faults("mine.yaml")) == [("no-game", 3, 6)]
    editor.type("orchard/stray.yaml", "format: 1\n")
    assert places(editor.faults("orchard/stray.yaml")) == [("no-game", 1, 0)]


def test_other_programs_files_are_left_alone(editor):
    assert not editor.offered("on: [push\n‸", "orchard/ci.yaml")
    editor.type("mine.yaml", editor.head)
    editor.faults("mine.yaml")
    assert editor.published("orchard/ci.yaml") == []
