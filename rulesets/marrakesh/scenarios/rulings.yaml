# Where rules meet. Those on desert towns are in modules/desert-towns.yaml, and 36 with 66 in combinations.yaml.
format: 1
game: marrakesh
players: 2
scenarios:
  a river prize is a turn of its own, with fresh scholars and new tiles after it:
    given:
      river_tile_in_play: action
      my fisherman: 1
      my grey: 1
      my busy_scholars: 1
      scroll_on_top[grey, 1]: 13
    run: award_river_prizes
    moves: [any_sector_action, madrasa, buy, scroll 13]
    expect: {my scrolls: 13, count(scrolls_on_offer): 12}

  a river prize may refresh scrolls, whatever was bought in the round before:
    given: {river_tile_in_play: action, my fisherman: 1, my grey: 1, my bought_scroll: true}
    run: season_end
    moves: [any_sector_action, madrasa]
    legal: [refresh]

  a draft pick is a turn of its own, after which new tiles show:
    given:
      scroll_on_top[grey, 1]: []
      display[black]: 1
    run: draft
    expect: {count(scrolls_on_offer): 12}

  a river bonus is a turn of its own:
    given: {my fisherman: 2, my busy_scholars: 1, "luxury_on_top[1]": []}
    run: turn(rapids)
    expect: {my busy_scholars: 0, count(luxuries_on_offer): 5}

  without entertainers the disc still turns, and scrolls 29 and 51 apply:
    given: {my scrolls: [29, 51], my disc: 2}
    run: sector_action(main_square)
    change: {my points: +4, my water: +1, my dates: +1, "my stair[palace]": +1}
    expect: {my disc: 1}

  no fish are no move, so no river step can be bought:
    run: sector_action(river)
    offered: []
    change: {my fisherman: 0}

  no clerics are no move, so no step is added or bought:
    given: {my scrolls: [26, 48]}
    run: sector_action(mosque)
    offered: []
    change: {"my stair[mosque]": 0}

  a bonus on the way is a move of its own, finished before the next step:
    given: {"my stair[mosque]": 2}
    run: climb(mosque, 2)
    moves:
      - river_step
      - expect: {"my stair[mosque]": 3, my fisherman: 1}
      - buy_river_step
    expect: {"my stair[mosque]": 4, my fisherman: 2}

  scroll 48's step comes before bought ones:
    given: {my scrolls: [26, 48], "my stair[mosque]": 3}
    run: climb(mosque, 1)
    moves:
      - offered: [extra step, skip]
      - skip extra step
      - buy_step
    offered: []
    change: {"my stair[mosque]": +2}

  a player who may take more bonuses than the line has takes them all:
    given: {my scrolls: 63, "my stair[mosque]": 2, my water: 0}
    run: climb(mosque, 1), take_line(1, 2, 3)
    about: The line has a point and a river step. Scroll 63 takes both, and so does a player who may take three.
    offered: []
    change: {my points: +2, my fisherman: +2}

  scrolls 29 and 51 act after each of scroll 65's two actions:
    about: First the ones face date, water and palace, then dinar, mosque and river. Two face the points both times.
    given: {my scrolls: [29, 51, 65], my disc: 2}
    run: sector_action(main_square)
    change:
      my points: +8
      my dates: +1
      my water: +1
      my stair[palace]: +1
      my dinars: +1
      my stair[mosque]: +1
      my fisherman: +1

  the prize of two main-square actions gives four with scroll 65:
    given:
      my scrolls: [65]
      river_tile_in_play: encore
      my fisherman: 1
      my entertainers: [date_space]
      my pink: 1
      my disc: 1
    run: award_river_prizes
    about: 3 + 2 + 1 + 3 spectators.
    change: {my dates: +9}

  scroll 64 with a vendor does the action of the vendor's sector:
    given: {my green: 2, my vendors: [river], my red: 1}
    run: take_scroll(64)
    moves: [red, orchard]
    change: {my red: +1, my dates: +2, my water: 0}

  starting on the crocodile passes its rapids, but doesn't set off scroll 17:
    given: {my scrolls: 17, river_tile_in_play: head_start, my fisherman: 1}
    run: award_river_prizes, for each player do return_to_start
    offered: []
    change: {my points: 0, resources_held: 0}
    expect: {my rapids_passed: [1, 2]}

  oasis 30, scored early, asks where the fisherman is now:
    given: {my oases: 30, my fisherman: 15}
    run: take_scroll(71)
    change: {my points: +7}

  oasis 30, scored early, gives nothing short of the jetty:
    given: {my oases: 30, my fisherman: 14}
    run: take_scroll(71)
    change: {my points: 0}

  players who act at one moment go in turn order:
    given:
      player1.scrolls: [33]
      player1.provisions: [01]
      player2.scrolls: [44]
      player2.provisions: [02]
      start_player: player2
    run: season_end
    to_move: player2
