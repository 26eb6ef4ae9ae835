# What lies where when the game begins.
format: 1
game: marrakesh
players: 4
run: nothing
scenarios:
  each tier of scrolls lies in three even stacks with their tops showing:
    expect:
      shelf_height(grey, shelf) for shelf in every shelf: [7, 7, 7]
      shelf_height(yellow, shelf) for shelf in every shelf: [7, 7, 7]
      shelf_height(pink, shelf) for shelf in every shelf: [6, 6, 6]
      shelf_height(orange, shelf) for shelf in every shelf: [4, 4, 4]
      count(scrolls_of(tier)) for tier in every tier: [3, 3, 3, 3]
    sees: {player1: scrolls_on_offer}
    cannot_see:
      player1: scroll_pile[grey, 1]

  the souk shows one office and five stacks of five luxury goods:
    expect:
      count(current_office): 1
      stall_height(stall) for stall in every stall: [5, 5, 5, 5, 5]
      count(luxuries_on_offer): 5
    cannot_see:
      player1: ["luxury_pile[1]", office_pile]

  a river tile lies open for each season, and the first is in play:
    expect:
      tile.season for tile in river_tile_in_play: [1]
      tile.season for tile in later_river_tiles: [2, 3]
    sees: {player1: later_river_tiles}

  a shorter game draws no river tile for a season that it lacks:
    set: {values.seasons: 2}
    expect:
      tile.season for tile in later_river_tiles: [2]

  a longer game can be set up without a river tile for its extra season:
    players: 2
    set: {values.seasons: 4}
    expect:
      tile.season for tile in later_river_tiles: [2, 3]

  each workshop shows eight gates:
    expect:
      count(gates_for_sale[workshop]) for workshop in every workshop: [8, 8, 8, 8]
    sees:
      player1: gates_for_sale[3]

  a player has 10 points, one of each resource, and a keshi of each colour behind the screen:
    expect:
      my points: 10
      my dinars: 1
      my dates: 1
      my water: 1
      my screen: [turquoise, green, pink, black, white, grey, beige, brown, red, purple, yellow, orange]
      keshis_among(every keshi): 0
    sees: {player1: my screen, player2: my dinars}
    cannot_see: {player2: my screen}

  six oases lie unseen on each player's paths:
    expect:
      count(my undiscovered[site]) for site in oasis_sites: [1, 1, 1, 1, 1, 1]
      count(oasis_pile) + count(spare_oases): 6
    cannot_see:
      player1: my undiscovered[left_1]

  four players empty the bag, two keshis each:
    expect:
      bag_keshis: [green, grey, white, black, pink, turquoise, beige, red]
      every slot where it.has_keshi: [1, 4]
      every slot where my slot_keshi[it] is not none: [1, 4]
      count(distinct(flatten([owner.slot_keshi[1], owner.slot_keshi[4]] for owner in players))): 8
      bag: []

  two players draw three keshis each:
    players: 2
    expect:
      every slot where it.has_keshi: [1, 3, 4]
      every slot where my slot_keshi[it] is not none: [1, 3, 4]
      count(bag): 2

  a player arranges the drawn keshis:
    given:
      bag: [green, red]
    run: fill_oasis_track
    chance:
      fill_oasis_track: [green, red]
    moves: [red]
    expect:
      my slot_keshi[1]: red
      my slot_keshi[4]: green

  a player turns the disc as they like:
    run: set_disc
    moves: [section 6]
    expect: {my disc: 6}

  of three provision tiles one is face up, and the others are the owner's secret:
    expect: {count(my provisions): 1, count(my later_provisions): 2}
    sees: {player1: my later_provisions, player2: my provisions}
    cannot_see: {player2: my later_provisions}

  the first seat starts, and the tower is empty:
    run: play
    to_move: player1
    expect:
      sum(in_tower[keshi] for keshi in every keshi): 0
