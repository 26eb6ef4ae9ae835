format: 1
game: asara
about: The building circle. Each player starts these with a red tower of two sections.
players: 2
run: turn
given:
  my hand: [blue]
  my asari: 20
  my towers: [red_base]
  storeys[red_base]: [red_turret]

scenarios:
  each plot costs its number:
    run: nothing
    expect:
      plot_for(n).fee for n in 1..7: [1 asari, 2 asari, 3 asari, 4 asari, 5 asari, 6 asari, 7 asari]

  a trunk is inserted in a finished tower:
    given: {my screen: [red_trunk]}
    moves: [building_circle]
    change: {my asari: -1, my points: +1}
    expect:
      height(red_base): 3
      occupant[plot_1]: me

  a tower has one colour:
    given: {my screen: [green_base, white_turret, green_trunk]}
    illegal: building_circle

  a tower takes no second base or turret:
    given: {my screen: [red_turret, green_base]}
    illegal: building_circle

  no tower is left unfinished:
    given: {my screen: [green_base, green_trunk, green_window]}
    illegal: building_circle

  another player's tower can't be built on:
    as: player2
    given: {player1.towers: [green_base], my towers: [], my screen: [green_trunk]}
    illegal: building_circle

  a player may own several towers of a colour, and extend a new one at once:
    given: {my screen: [red_base, red_turret, red_window]}
    moves: [building_circle, new_tower, insertion, red_base#2]
    invariants: true
    expect: {height(red_base): 2, height(red_base#2): 3, my points: 3}

  the seventh section is the last:
    given:
      my screen: [green_base, green_turret, red_trunk, red_trunk, red_trunk, red_window, red_window, red_window]
    moves: [
      building_circle, new_tower,
      insertion, red_trunk, insertion, red_trunk, insertion, red_trunk, insertion, insertion,
    ]
    offered: []
    change: {my asari: -7, my points: +7}
    expect: {my screen: [red_window]}

  building stops at the plot that can be paid for:
    given: {my asari: 1, my screen: [red_trunk, red_trunk]}
    moves: [building_circle]
    offered: []
    expect: {my asari: 0, my screen: [red_trunk]}

  a dearer plot must be paid for in full:
    given:
      my asari: 1
      my screen: [red_trunk]
      occupant[plot_1]: player2
    illegal: building_circle

  a lower plot is no use:
    given:
      my screen: [green_base, green_turret]
      do: for each space in free_spaces(building_circle) where it.size >= 2 do set occupant[space] to player2
    illegal: building_circle
