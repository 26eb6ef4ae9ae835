format: 1
game: asara
about: Set-up, the order of turns, and what happens between years.

scenarios:
  the displays are filled from piles of one shape:
    run: setup
    invariants: true
    expect:
      count(display[shape]) for shape in every shape: [9, 9, 9, 9]
      count(pile[shape]) for shape in every shape: [11, 11, 16, 11]
      all(s.shape is window for s in pile[window] + display[window]): true
    sees:
      player1: display[base]
    cannot_see:
      player1: pile[base]

  the sections are split evenly, with one gilded of each sort:
    run: nothing
    expect:
      count(every section where it.colour is colour) for colour in every colour: [17, 17, 17, 17, 17]
      count(every section where it.gilded): 20
      count(every buyer where it.suit is suit) for suit in every suit: [9, 9, 9, 9, 9]

  the board has its spaces:
    run: nothing
    expect:
      count(free_spaces(area)) for area in [base_market, trunk_market, window_market, turret_market]: [4, 4, 4, 4]
      count(free_spaces(area)) for area in [building_circle, bank, house_of_spies, patronage]: [7, 3, 2, 1]

  money goes by seat, and the first seat starts with the patronage:
    run: setup, play
    to_move: player1
    expect:
      p.asari for p in players: [20, 21, 22, 23]
      patron: player1

  two players get 9 cards each:
    players: 2
    run: setup
    expect: {count(player1.hand): 9, count(player2.hand): 9, count(deck): 27}

  three players get 8 cards each:
    players: 3
    run: setup
    expect: {count(player3.hand): 8, count(deck): 21}

  four players get 7 cards each:
    run: setup
    expect: {count(player4.hand): 7, count(deck): 17}

  hands, money and unbuilt sections are secret, and towers are public:
    given:
      my screen: [red_trunk]
      my towers: [red_base]
      storeys[red_base]: [red_turret]
    sees:
      player1: [my hand, my asari, my screen]
      player2: [my towers, "storeys[red_base]"]
    cannot_see:
      player1: deck
      player2: [my hand, my asari, my screen]

  turns go clockwise past a player without cards, and nobody passes:
    given:
      player1.hand: [blue, blue]
      player2.hand: []
    moves: [coloured_building]
    to_move: player3
    illegal: skip

  the year ends when every hand is empty:
    players: 2
    given: {player1.hand: [blue], player2.hand: [green, green]}
    moves:
      - coloured_building
      - coloured_building
      - to_move: player2
        expect: {current_year: 1, player1.points: 0}
      - coloured_building
    expect: {current_year: 2, player1.points: 1}

  a new year gathers the cards, frees the spaces and pays 20:
    given:
      my hand: []
      open_buyers[bank]: [blue]
      hidden_buyers[bank]: [green, green]
      occupant[bank_high]: me
      my asari: 3
      my screen: [red_trunk]
    run: new_year
    change: {player4.asari: +20}
    expect:
      count(my hand): 7
      count(deck): 17
      open_buyers[bank] + hidden_buyers[bank]: []
      occupant[bank_high]: none
      my asari: 23
      my screen: [red_trunk]

  the displays are refilled as far as the piles last:
    given:
      display[base]: [red_base]
      pile[base]: [white_base, black_base]
      display[window]: []
    run: new_year
    expect:
      display[base]: [red_base, white_base, black_base]
      count(display[window]): 9

  the holder of the patronage starts the new year:
    given: {patron: player3}
    run: new_year, year
    to_move: player3

  the final scoring follows the fourth year's, with no more income:
    players: 2
    given: {current_year: 4, player1.hand: [blue], player2.hand: [], player1.asari: 14, player2.asari: 9}
    moves: [coloured_building]
    to_move: none
    expect: {player1.points: 2, player2.points: 0, winners: player1}

  level players all win:
    players: 3
    given: {current_year: 4, player2.points: 1, do: for each player do remove my hand}
    to_move: none
    expect: {winners: [player1, player2]}
