def errata(composed):
    return [(".".join(erratum.keys), erratum.words) for erratum in composed.errata]


def test_a_game_and_a_module_each_list_their_own(desk):
    desk.add_to_game("errata: {components.tree.oak.harvest: Oaks bear pears.}")
    composed = desk.compose(m="procedures: {rest: nothing}\nerrata: {procedures.rest: Rest is free.}")
    assert errata(composed) == [
        ("components.tree.oak.harvest", "Oaks bear pears."),
        ("procedures.m/rest", "Rest is free."),
    ]


def test_a_module_may_remove_what_an_erratum_is_about(desk):
    desk.add_to_game("errata: {components.tree.oak.harvest: Oaks bear pears.}")
    assert desk.at("components.tree.oak", m="remove: [components.tree.oak]") is None


def test_an_entry_that_is_left_out_takes_its_erratum_along(desk):
    module = "procedures: {rest: {do: nothing, only_with: bees}}\nerrata: {procedures.rest: Rest is free.}"
    assert errata(desk.compose(m=module)) == []


def test_a_path_that_matches_nothing_is_refused(desk):
    fault = desk.fault(m="errata: {components.tree.oka: Oaks bear pears.}")
    assert (fault.code, fault.span.text) == ("bad-path", "oka") and "errata" in fault.message
