# The offers of gems are in combinations.yaml.
format: 1
game: marrakesh
modules: [alms]
players: 2
run: sector_action(souk)
scenarios:
  the early tiles lie on the late ones, and no office opens:
    run: setup
    expect:
      current_office: []
      office_pile: []
      count(current_alms): 1
      every alms where it.late: [07, 08, 09, 10, 11, 12]
      count(bottom(alms_pile, 6) where it.late): 6
    cannot_see: {player1: alms_pile}

  the tile is discarded at each round's end:
    given:
      current_alms: 01
      top of alms_pile: 02
      do: for each player do set my screen to []
    run: round
    expect: {current_alms: [02], in_box(alms.01): true}

  an action takes one of the two offers, once:
    given: {current_alms: 01}
    moves: [exchange, {offered: [for_points, in_kind]}, in_kind]
    offered: []

  an offer is the action's exchange, so no luxury good is bought beside it:
    given: {current_alms: 01, "luxury_on_top[1]": slipper_1, my orange: 1}
    moves: [{offered: [exchange, buy, skip]}, exchange, in_kind]
    offered: []

  a second assistant takes an offer of its own:
    given: {current_alms: 01, my assistants: [souk, souk]}
    run: turn(assisting)
    moves: [action, exchange, for_points, action, exchange, for_points]
    change: {my points: -4, my water: +4}

  points that are paid must be there:
    given: {current_alms: 12, my points: 11}
    offered: []

  scroll 18 adds a resource:
    given: {current_alms: 01, my scrolls: 18}
    moves: [exchange, in_kind, gain dinar]
    change: {my points: +2, my dinars: +1}

  scroll 46 doesn't lift the limit:
    given: {current_alms: 01, my scrolls: [18, 46]}
    moves: [exchange, in_kind, gain date]
    offered: []
    change: {my points: +2}

  with scrolls 36 and 66 the free gate gives two keshis of any colour:
    given: {current_alms: 10, my beige: 1, "gates_for_sale[0]": white, my scrolls: [36, 66]}
    moves: [exchange, for_points, river, black]
    change: {my black: +2, my white: 0}

  the free gate needs a guard on the watchtower:
    given: {current_alms: 10, my beige: 1, my gates: [red]}
    offered: []

  the free gate comes only from the workshop that costs 3 points:
    given: {current_alms: 10, my beige: 1, "gates_for_sale[0]": []}
    offered: []

  without the gems, nobody can ask for them:
    given: {my points: 0, my black: 3, my purple: 5}
    run: for each alms in [alms.10, alms.11, alms.12] do may alms_offer(alms)
    offered: []

  tile 01 takes 2 points for 2 water:
    given: {current_alms: 01}
    moves: [exchange, for_points]
    change: {my points: -2, my water: +2}

  tile 01 takes a date for 2 points:
    given: {current_alms: 01}
    moves: [exchange, in_kind]
    change: {my dates: -1, my points: +2}

  tile 02 takes 2 points for 2 dates:
    given: {current_alms: 02}
    moves: [exchange, for_points]
    change: {my points: -2, my dates: +2}

  tile 02 takes a water for 2 points:
    given: {current_alms: 02}
    moves: [exchange, in_kind]
    change: {my water: -1, my points: +2}

  tile 03 takes 3 points for 2 dates and a water:
    given: {current_alms: 03}
    moves: [exchange, for_points]
    change: {my points: -3, my dates: +2, my water: +1}

  tile 03 takes a dinar for 2 points:
    given: {current_alms: 03}
    moves: [exchange, in_kind]
    change: {my dinars: -1, my points: +2}

  tile 04 takes 3 points for 2 dinars and a date:
    given: {current_alms: 04}
    moves: [exchange, for_points]
    change: {my points: -3, my dinars: +2, my dates: +1}

  tile 04 takes 2 water for 3 points:
    given: {current_alms: 04, my water: 2}
    moves: [exchange, in_kind]
    change: {my water: -2, my points: +3}

  tile 05 takes 4 points for one of each resource:
    given: {current_alms: 05}
    moves: [exchange, for_points]
    change: {my points: -4, my dinars: +1, my dates: +1, my water: +1}

  tile 05 takes 2 dates for 2 points and a step on either staircase:
    given: {current_alms: 05, my dates: 2}
    moves: [exchange, in_kind, palace]
    change: {my dates: -2, my points: +2, "my stair[palace]": +1}

  tile 06 takes 4 points for 2 dinars and 2 water:
    given: {current_alms: 06}
    moves: [exchange, for_points]
    change: {my points: -4, my dinars: +2, my water: +2}

  tile 06 takes 2 dinars for 4 points:
    given: {current_alms: 06, my dinars: 2}
    moves: [exchange, in_kind]
    change: {my dinars: -2, my points: +4}

  tile 07 takes 5 points for a keshi swap and one of each resource:
    given: {current_alms: 07, my black: 1}
    moves: [exchange, for_points, swap_keshis, white]
    change: {my points: -5, my black: -1, my white: +1, my dinars: +1, my dates: +1, my water: +1}

  tile 07 takes any 2 goods for 2 points and 2 dates:
    given: {current_alms: 07, my purple: 2}
    moves: [exchange, in_kind]
    change: {my purple: -2, my points: +2, my dates: +2}

  tile 08 takes 5 points for a step on each staircase and one of each resource:
    given: {current_alms: 08}
    moves: [exchange, for_points, mosque]
    change: {my points: -5, "my stair[mosque]": +1, "my stair[palace]": +1, resources_held: +3}

  tile 08 takes any 2 goods for 2 points and 2 water:
    given: {current_alms: 08, my purple: 1, my orange: 1}
    moves: [exchange, in_kind, pay purple]
    change: {my purple: -1, my orange: -1, my points: +2, my water: +2}

  tile 09 takes 8 points for a gate, 2 water and a date:
    given: {current_alms: 09, my beige: 1, "gates_for_sale[0]": white}
    moves: [exchange, for_points, river]
    change: {my points: -8, count(my gates): +1, my white: +1, my water: +2, my dates: +1, my dinars: 0}

  tile 09 takes any 3 resources for 3 points and a goods keshi:
    given: {current_alms: 09, my dinars: 3}
    moves: [exchange, in_kind, pay dinar, pay dinar, pay date, gain yellow]
    change: {my dinars: -2, my dates: -1, my points: +3, my yellow: +1}

  tile 10 takes 8 points for a gate, which scores nothing even where it matches:
    given: {current_alms: 10, my beige: 1, "gates_for_sale[0]": white}
    moves: [exchange, for_points, palace]
    change: {my points: -8, count(my gates): +1, my white: +1, my dinars: +2, my water: +1}

  tile 11 takes 10 points for 3 dinars, 4 dates and 4 water:
    given: {current_alms: 11}
    moves: [exchange, for_points]
    change: {my points: -10, my dinars: +3, my dates: +4, my water: +4}

  tile 12 takes 12 points for 4 of each resource:
    given: {current_alms: 12, my points: 12}
    moves: [exchange, for_points]
    change: {my points: -12, my dinars: +4, my dates: +4, my water: +4}
