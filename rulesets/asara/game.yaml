format: 1
game: asara
title: Asara
about: >
  Over four years, send buyers to the markets, the bank and the building circle, and raise the tallest and the most
  towers. Points are prestige. A game by Wolfgang Kramer and Michael Kiesling (Ravensburger, 2010).
players: {min: 2, max: 4}
look:
  groups: [base_market, trunk_market, window_market, turret_market, building_circle, bank]

include:
  - sections.yaml
  - buyers.yaml
  - board.yaml
  - building.yaml
  - scoring.yaml

kinds:
  money: {counted: true, visible: owner, look: {colour: gold}}

components:
  money: [asari]

state:
  current_year: {title: Year, type: number, start: 1, look: {show: headline}}

values:
  years: 4
  yearly_income: 20 asari

tables:
  starting_money:
    about: By seat.
    by: number
    type: cost
    rows: {1: 20 asari, 2: 21 asari, 3: 22 asari, 4: 23 asari}

phases:
  setup: |
    stack_sections
    fill_displays
    deal_buyers
    for each player do gain starting_money[me.number]

  play: |
    year
    while current_year < years
      new_year
      year
    final_scoring

  year: |
    say "Year {current_year}"
    while any(p.has_buyers for p in players)
      for each player do if has_buyers then turn
    year_end

  new_year: |
    add 1 to current_year
    deal_buyers
    fill_displays
    for each player do gain yearly_income
    set start_player to patron
