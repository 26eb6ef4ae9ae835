format: 1
game: sowing
title: Sowing
about: >
  A mancala in the manner of Kalah. Empty one of your pits and sow its seeds one by one around the board. Each seed in
  your store is a point. End in your store to go again, or in an empty pit of yours to capture the seeds across from it.
players: 2

kinds:
  pit:
    about: Each player has a row of these, numbered towards their own store.
    fields: {place: number}

components:
  pit:
    1: {place: 1}
    2: {place: 2}
    3: {place: 3}
    4: {place: 4}
    5: {place: 5}
    6: {place: 6}

options:
  starting_seeds: {title: Seeds in each pit, default: 4, min: 1, max: 6}

state:
  seeds: {title: Seeds, type: number, per: [player, pit], start: starting_seeds}
  sower: {title: To move, type: player, start: player1}

values:
  rival: next(me, players)
  seeds_in_row: sum(my seeds[p] for p in every pit)
  pit_at(n as number): first(every pit where it.place is n)
  across(pit): pit_at(7 - pit.place)
  store: 7
  landing(pit, steps as number):
    about: A lap has 13 places. 1 to 6 are your pits, 7 is your store and 8 to 13 are your rival's pits.
    is: (pit.place + steps - 1) mod 13 + 1

phases:
  setup: nothing
  play: |
    while all(p.seeds_in_row > 0 for p in players)
      as sower do turn
    for each player do clear_row

actions:
  turn: |
    choose pit where my seeds[pit] > 0 asking "Which pit do you sow from?"
    sow(pit)

procedures:
  sow(pit): |
    let handful = my seeds[pit]
    set my seeds[pit] to 0
    for each n in 1..handful do drop_seed(landing(pit, n))
    let last_place = landing(pit, handful)
    if last_place is store
      say "The last seed falls in the store, so {me} goes again"
    else
      if last_place < store then capture(pit_at(last_place))
      set sower to rival

  drop_seed(place as number): |
    if place < store then add 1 to my seeds[pit_at(place)]
    else if place is store then gain 1 point for "sowing"
    else add 1 to rival.seeds[pit_at(place - store)]

  capture(pit): |
    let taken = rival.seeds[across(pit)]
    if my seeds[pit] is 1 and taken > 0
      set my seeds[pit] to 0
      set rival.seeds[across(pit)] to 0
      gain (taken + 1) points for "captures"

  clear_row: |
    gain seeds_in_row points for "seeds left in the row"
    for each pit do set my seeds[pit] to 0

invariants:
  no_seed_is_lost: sum(p.points + p.seeds_in_row for p in players) is 12 * starting_seeds
