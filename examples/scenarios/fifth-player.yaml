format: 1
game: marrakesh
modules: [fifth-player]
players: 5

scenarios:
  the fifth player is set up like the others:
    as: player5
    run: nothing
    expect:
      my points: 10
      count(my provisions + my later_provisions): 3
      sum(count(my undiscovered[site]) for site in oasis_sites): 6
      count(every slot where my slot_keshi[it] is not none): 2

  the river tile still finds 3 spare oases:
    given: {do: "move spare_oases to oasis_pile"}
    run: river_tile.spare_oasis.preparation
    expect: {count(spare_oases): 3}

  the last at the jetty scores 1:
    given:
      do: for each player do set my fisherman to jetty
      player5.fisherman: jetty - 1
    as: player5
    run: river_step
    change: {my points: +1}

  four players draw from the usual bag:
    players: 4
    run: nothing
    expect: {count(bag_keshis): 8}

  the added oases:
    given: {my red: 2, "my stair[mosque]": 7, my purple: 1, my yellow: 2}
    run: nothing
    expect: {oasis.31.score: 4, oasis.32.score: 4, oasis.33.score: 6}

  there are gems for five:
    modules: [fifth-player, gems]
    run: nothing
    expect:
      count(player5.disc_gems): 2
      count(gem_supply) >= 5: true
