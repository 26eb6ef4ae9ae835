format: 1
game: asara
about: The colour rule, and what each area but the building circle does.
players: 2
run: turn
given:
  my hand: [blue]
  my asari: 20

scenarios:
  the first card lies face up, and a pair can't open an area:
    given: {my hand: [blue, green]}
    moves:
      - bank
      - illegal: two_cards
      - green
    expect:
      open_buyers[bank]: [green]
    sees:
      player2: open_buyers[bank]

  later cards must match the first:
    given:
      my hand: [blue, green]
      open_buyers[bank]: [green]
    moves: [bank, one_card]
    offered: [buyer green]

  a pair may be placed by one who holds the colour, and takes one space:
    given:
      my hand: [green, green]
      open_buyers[bank]: [green]
    moves: [bank, two_cards, bank_high]
    expect:
      my hand: []
      free_spaces(bank): [bank_middle, bank_low]

  a last card of the wrong colour can't go there:
    given:
      open_buyers[bank]: [green]
    illegal: bank
    legal: patronage

  the coloured building takes any card face down and pays 5, however many lie there:
    given: {my hand: [blue, green]}
    run: turn, turn
    moves: [coloured_building, blue, coloured_building]
    change: {my asari: +10}
    cannot_see:
      player2: hidden_buyers[coloured_building]

  a player with a card always has a move:
    given:
      my asari: 0
      open_buyers[bank]: [green]
      occupant[audience]: player2
    offered: [coloured_building]

  the bank pays 12, 10 and 8, once each:
    given: {my hand: [blue, blue, blue, blue]}
    run: repeat 4 times turn
    moves:
      - bank
      - bank_high
      - change: {my asari: +12}
      - bank
      - one_card
      - offered: [bank_middle, bank_low]
      - bank_middle
      - change: {my asari: +22}
      - bank
      - one_card
    change: {my asari: +30}
    illegal: bank

  each colour has its price, with gold or without:
    run: nothing
    expect:
      s.price for s in [brown_base, green_trunk, red_window]: [3 asari, 4 asari, 5 asari]
      s.price for s in [black_turret, white_base]: [6 asari, 8 asari]
      all(s.price is s.colour.price for s in every section): true

  each market sells its shape, and the gap stays:
    given:
      my hand: [blue, blue, blue, blue]
      display[base]: [brown_base]
      display[trunk]: [gilded_green_trunk]
      display[window]: [red_window]
      display[turret]: [white_turret]
    run: repeat 4 times turn
    moves: [base_market, trunk_market, window_market, turret_market]
    expect:
      my screen: [brown_base, gilded_green_trunk, red_window, white_turret]
      my asari: 0
      display[base]: []

  a market has room for four buyers:
    given:
      my hand: [blue, blue, blue, blue, blue]
      display[window]: [brown_window, brown_window, brown_window, brown_window, green_window]
    run: repeat 5 times turn
    moves: [
      window_market, brown_window,
      window_market, one_card, brown_window,
      window_market, one_card, brown_window,
      window_market, one_card, brown_window,
    ]
    illegal: window_market

  every stall sells the shape of its market:
    given:
      my asari: 48
      display[base]: [brown_base, brown_base, brown_base, gilded_brown_base]
      display[trunk]: [brown_trunk, brown_trunk, brown_trunk, gilded_brown_trunk]
      display[window]: [brown_window, brown_window, brown_window, gilded_brown_window]
      display[turret]: [brown_turret, brown_turret, brown_turret, gilded_brown_turret]
    run: for each area in [base_market, trunk_market, window_market, turret_market] do
      for each space in free_spaces(area) do occupy(space)
    moves: [gilded_brown_base, gilded_brown_trunk, gilded_brown_window, gilded_brown_turret]
    expect:
      count(unbuilt(shape)) for shape in every shape: [4, 4, 4, 4]
      my asari: 0

  a section that can't be paid for isn't offered, nor an empty market:
    given:
      my asari: 5
      display[base]: [red_base, green_base, black_base]
      display[trunk]: [black_trunk]
      display[window]: []
    moves:
      - illegal: [trunk_market, window_market]
      - base_market
    offered: [red_base, green_base]

  a spy sees one pile and need not buy, and the pile is shuffled:
    given:
      pile[base]: [red_base, white_base]
    chance:
      shuffle pile[base]: [white_base]
    moves:
      - house_of_spies
      - spies_5
      - base
      - offered: [red_base, white_base, skip]
        sees: {player1: "pile[base]"}
        cannot_see: {player1: "pile[trunk]", player2: "pile[base]"}
    change: {my asari: -5}
    expect:
      my screen: []
      pile[base]: [white_base, red_base]
    cannot_see:
      player1: pile[base]

  a spy needs the fee, and a pile to look through:
    given:
      my asari: 4
      pile[base]: []
    moves:
      - house_of_spies
      - illegal: spies_5
    offered: [trunk, window, turret]

  the patronage is taken at once, and once a year:
    as: player2
    given: {my hand: [blue, blue]}
    run: turn, turn
    moves: [patronage]
    expect: {patron: player2}
    illegal: patronage
