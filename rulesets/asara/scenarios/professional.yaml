format: 1
game: asara
modules: [professional]
players: 2
run: turn
given:
  my hand: [blue]
  my asari: 20

scenarios:
  fifteen lit windows lie face down, three of each colour:
    run: setup
    expect:
      count(lit_pile where it.colour is colour) for colour in every colour: [3, 3, 3, 3, 3]
      count(free_spaces(house_of_lights)): 3
    cannot_see: {player1: lit_pile}

  both new areas are under the colour rule:
    given:
      open_buyers[recruiting]: [green]
      open_buyers[house_of_lights]: [green]
    illegal: [recruiting, house_of_lights]

  the cheap recruiter draws two cards for 3:
    given: {top of deck: [green, orange]}
    moves: [recruiting, recruiting_cheap]
    change: {my asari: -3}
    expect: {my hand: [green, orange]}

  the dear recruiter draws two cards for 5:
    moves: [recruiting, recruiting_dear]
    change: {my asari: -5, count(deck): -2}

  4 asari show three lit windows, and the others go under the pile in any order:
    given: {lit_pile: [lit_red, lit_green, lit_white, lit_black]}
    moves:
      - house_of_lights
      - keep_one
      - offered: [lit_red, lit_green, lit_white]
      - lit_green
      - put_back lit_white
    change: {my asari: -4}
    expect:
      my lit_screen: [lit_green]
      lit_pile: [lit_black, lit_white, lit_red]
    cannot_see: {player2: my lit_screen}

  10 asari show five, of which two are kept:
    given: {lit_pile: [lit_red, lit_red, lit_red, lit_green, lit_white, lit_black]}
    moves:
      - house_of_lights
      - keep_two
      - offered: [lit_red, lit_green, lit_white]
      - lit_white
      - lit_green
    change: {my asari: -10}
    expect:
      my lit_screen: [lit_green, lit_white]
      lit_pile: [lit_black, lit_red, lit_red, lit_red]

  each of the three spaces sells lit windows:
    given: {lit_pile: [lit_red, lit_red, lit_red], my asari: 12}
    run: for each space in free_spaces(house_of_lights) do occupy(space)
    moves: [keep_one]
    expect: {my lit_screen: [lit_red, lit_red, lit_red], my asari: 0}

  a short pile is shown as it is, but an offer needs as many as it keeps:
    given: {lit_pile: [lit_red]}
    moves:
      - house_of_lights
      - illegal: keep_two
    expect: {my lit_screen: [lit_red]}

  an empty pile sells nothing:
    given: {lit_pile: []}
    illegal: house_of_lights

  a lit window is built as a section, and adds no height:
    given:
      my towers: [red_base]
      storeys[red_base]: [red_window, red_turret]
      my lit_screen: [lit_red]
    moves: [building_circle]
    invariants: true
    change: {my asari: -1, my points: +1, height(red_base): 0}
    expect:
      covering[red_window]: [lit_red]

  it needs an unlit window of its own colour:
    given:
      my towers: [red_base, green_base]
      storeys[red_base]: [red_window, red_turret]
      storeys[green_base]: [green_window, green_turret]
      covering[red_window]: [lit_red]
      my lit_screen: [lit_red, lit_white]
    illegal: building_circle

  a window built in the same action will do:
    given:
      my screen: [red_base, red_window, red_turret]
      my lit_screen: [lit_red]
    moves: [building_circle, insertion, cover]
    change: {my asari: -4, my points: +4, lights: +1}

  a lit window scores each year, and the gold beneath it doesn't:
    about: 1 for the tower, 2 for lit windows, and 1 for the gilded turret.
    given:
      patron: player2
      my towers: [red_base]
      storeys[red_base]: [gilded_red_window, red_window, gilded_red_turret]
      covering[gilded_red_window]: [lit_red]
      covering[red_window]: [lit_red]
      my lit_screen: [lit_red]
    run: year_end
    change: {my points: +4}

  lit windows don't outweigh height:
    given:
      player1.towers: [red_base]
      storeys[red_base]: [red_window, red_turret]
      covering[red_window]: [lit_red]
      player2.towers: [green_base]
      storeys[green_base]: [green_trunk, green_trunk, green_turret]
    run: for each player do score_height
    expect: {player1.points: 4, player2.points: 8}

  all of a player's lit windows break a tie for most towers:
    given:
      player1.towers: [red_base, green_base]
      storeys[red_base]: [red_window, red_turret]
      storeys[green_base]: [green_window, green_turret]
      covering[red_window]: [lit_red]
      covering[green_window]: [lit_green]
      player2.towers: [white_base, black_base]
      storeys[white_base]: [white_window, white_turret]
      covering[white_window]: [lit_white]
    run: for each player do score_most_towers
    expect: {player1.points: 12, player2.points: 6}
