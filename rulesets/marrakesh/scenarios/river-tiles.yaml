# The prizes on the river tiles. Player 1 leads, and player 2 is second.
format: 1
game: marrakesh
players: 3
given: {player1.fisherman: 2, player2.fisherman: 1}
run: award_river_prizes
scenarios:
  each season has six faces:
    run: nothing
    expect:
      every river_tile where it.season is 1: [action, three_points, spare_oasis, recruit, vendor, resources]
      every river_tile where it.season is 2: [two_keshis, wares, five_points, two_oases, head_start, encore]
      every river_tile where it.season is 3: [purse, gates_or_pickers, stores, takings, ascent, crowd_or_luxuries]

  any sector action:
    given: {river_tile_in_play: action, my green: 2}
    moves: [any_sector_action, orchard]
    change: {my dates: +2}

  the sector action may be declined:
    given: {river_tile_in_play: action, my green: 2}
    moves: [skip]
    offered: []
    change: {my dates: 0}

  3 points:
    given: {river_tile_in_play: three_points}
    change: {my points: +3}

  one of 3 spare oases, laid out with the tile:
    given:
      spare_oases: []
      top of oasis_pile: [01, 02, 03]
      my slot_keshi[1]: black
    run: lay_river_tile, award_river_prizes
    chance: {lay_river_tile: spare_oasis}
    moves:
      - offered: [oasis 01, oasis 02, oasis 03, skip]
      - oasis 02
      - deploy
    change: {resources_held: 0, my black: +1}
    expect: {my oases: 02}

  the spare oasis may be declined:
    given: {river_tile_in_play: spare_oasis, spare_oases: [01, 02, 03]}
    moves: [skip]
    expect: {my oases: [], spare_oases: [01, 02, 03]}

  an entertainer, a caravan or a guard:
    given: {river_tile_in_play: recruit}
    moves:
      - offered: [gain pink, gain brown, gain beige]
      - gain beige
    change: {my beige: +1}

  a vendor:
    given: {river_tile_in_play: vendor}
    moves: [orchard]
    change: {my red: +1}

  1 of each resource:
    given: {river_tile_in_play: resources}
    change: {my dinars: +1, my dates: +1, my water: +1}

  any 2 keshis:
    given: {river_tile_in_play: two_keshis}
    moves: [deploy, gain black, gain white]
    offered: []
    change: {my black: +1, my white: +1}

  the 2 keshis may be declined, which keeps a sector small for oasis 24:
    given: {river_tile_in_play: two_keshis, my black: 3}
    moves: [skip]
    offered: []
    change: {keshis_among(every keshi): 0, oasis.24.score: 0}

  1 goods keshi of each colour:
    given: {river_tile_in_play: wares}
    change: {my purple: +1, my yellow: +1, my orange: +1}

  5 points:
    given: {river_tile_in_play: five_points}
    change: {my points: +5}

  2 discovered oases free:
    given:
      river_tile_in_play: two_oases
      my discovered[left_1]: 01
      my discovered[left_2]: 02
      my discovered[left_3]: 03
    moves: [claim_free_oasis, oasis 01, claim_free_oasis, oasis 03]
    illegal: [claim_free_oasis]
    change: {resources_held: 0}
    expect: {my oases: [01, 03]}

  the free oases may be declined:
    given: {river_tile_in_play: two_oases, "my discovered[left_1]": 01}
    moves: [skip]
    expect: {my oases: []}

  the second free oasis may be declined:
    given: {river_tile_in_play: two_oases, "my discovered[left_1]": 01, "my discovered[left_2]": 02}
    moves: [claim_free_oasis, oasis 02, skip deploy, skip claim_free_oasis]
    expect: {my oases: 02}

  the next season starts on the crocodile:
    given: {river_tile_in_play: head_start}
    run: award_river_prizes, for each player do return_to_start
    expect: {player1.fisherman: 5, player2.fisherman: 0}

  the main-square action twice:
    given: {river_tile_in_play: encore, my disc: 1, my pink: 1, my entertainers: [date_space]}
    change: {my dates: +5}

  7 points / 3 points:
    given: {season_number: 3, river_tile_in_play: purse}
    moves: [left]
    change: {player1.points: +7, player2.points: +3}

  1 point per gate / 1 point per date picker:
    given: {season_number: 3, river_tile_in_play: gates_or_pickers, my gates: [black, white], player2.green: 5}
    moves: [left]
    change: {player1.points: +2, player2.points: +5}

  any 6 resources / any 3:
    given: {season_number: 3, river_tile_in_play: stores}
    moves: [left, gain date, gain date, gain date, gain date, gain water, gain dinar,
            gain dinar, gain dinar, gain water]
    offered: []
    change: {player1.resources_held: +6, player1.dates: +4, player2.dinars: +2, player2.water: +1}

  a date and a dinar per entertainer / a water and a date per vendor:
    given: {season_number: 3, river_tile_in_play: takings, player1.pink: 3, player2.red: 2}
    moves: [left]
    change: {player1.dates: +3, player1.dinars: +3, player2.water: +2, player2.dates: +2}

  3 steps / 1 step on one staircase:
    given: {season_number: 3, river_tile_in_play: ascent, "my stair[palace]": 3}
    moves: [left, palace, mosque]
    change: {"player1.stair[palace]": +3, "player2.stair[mosque]": +1}

  1 point per 4 keshis of any kind / 2 points per luxury good:
    given:
      season_number: 3
      river_tile_in_play: crowd_or_luxuries
      player1.white: 8
      player1.purple: 3
      player1.red: 2
      player2.luxuries: [slipper_1, dagger_1]
    moves: [left]
    change: {player1.points: +3, player2.points: +4}
