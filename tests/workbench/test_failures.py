def test_a_failed_scenario_says_how_a_number_came_about_and_what_set_off_an_effect(bench):
    bench.module("rules:\n  windfall: after gain apple do gain 1 pear")
    bench.write(
        "tests.yaml",
        """\
        format: 1
        game: orchard
        modules: [mine]
        scenarios:
          picking:
            given: {my garden: [elm]}
            run: turn.pick
            expect: {basket: 2}
        """,
    )
    said = bench("test tests.yaml").out
    assert f"orchard/game.yaml:{bench.line('basket: 2')}:11: starts at 2" in said
    assert "elm: `add 1` makes it 3" in said
    assert "set off by a gain of 3 apple by Player 1" in said
