# The areas of the board, their spaces, and a turn: an area, then the cards, then a space and what it does.
format: 1

kinds:
  area:
    fields:
      placing: {type: action, default: follow_colour(this), about: How cards are placed here.}
      visit: {type: action, default: choose_space(this), about: What follows once they are placed.}
  space:
    interchangeable: true
    fields:
      area: area
      fee: {type: cost, default: nothing}
      use: {type: action, default: nothing}
      unlimited: {type: flag, default: false, about: It has room for any number of buyers.}
      size: {type: number, default: 0, about: How many sections can be built from a plot.}

components:
  area:
    base_market: {title: Market for bases}
    trunk_market: {title: Market for trunks}
    window_market: {title: Market for windows}
    turret_market: {title: Market for turrets}
    building_circle: {title: Building circle, visit: build}
    bank: {title: Bank}
    coloured_building: {title: Coloured building, placing: place_face_down(this)}
    house_of_spies: {title: House of spies}
    patronage:
      title: Caliph's patronage
      reading: It is an area of its own, so no other area sets its colour.

  space:
    base_stall_1: {area: base_market, use: shop(base)}
    base_stall_2: {area: base_market, use: shop(base)}
    base_stall_3: {area: base_market, use: shop(base)}
    base_stall_4: {area: base_market, use: shop(base)}
    trunk_stall_1: {area: trunk_market, use: shop(trunk)}
    trunk_stall_2: {area: trunk_market, use: shop(trunk)}
    trunk_stall_3: {area: trunk_market, use: shop(trunk)}
    trunk_stall_4: {area: trunk_market, use: shop(trunk)}
    window_stall_1: {area: window_market, use: shop(window)}
    window_stall_2: {area: window_market, use: shop(window)}
    window_stall_3: {area: window_market, use: shop(window)}
    window_stall_4: {area: window_market, use: shop(window)}
    turret_stall_1: {area: turret_market, use: shop(turret)}
    turret_stall_2: {area: turret_market, use: shop(turret)}
    turret_stall_3: {area: turret_market, use: shop(turret)}
    turret_stall_4: {area: turret_market, use: shop(turret)}

    plot_1: {area: building_circle, size: 1, fee: 1 asari}
    plot_2: {area: building_circle, size: 2, fee: 2 asari}
    plot_3: {area: building_circle, size: 3, fee: 3 asari}
    plot_4: {area: building_circle, size: 4, fee: 4 asari}
    plot_5: {area: building_circle, size: 5, fee: 5 asari}
    plot_6: {area: building_circle, size: 6, fee: 6 asari}
    plot_7: {area: building_circle, size: 7, fee: 7 asari}

    bank_high: {title: Best counter, area: bank, use: gain 12 asari}
    bank_middle: {title: Second counter, area: bank, use: gain 10 asari}
    bank_low: {title: Third counter, area: bank, use: gain 8 asari}

    coloured_hall: {area: coloured_building, use: gain 5 asari, unlimited: true}

    spies_3: {title: Cheap spy, area: house_of_spies, fee: 3 asari, use: spy}
    spies_5: {title: Dear spy, area: house_of_spies, fee: 5 asari, use: spy}

    audience: {area: patronage, use: take_patronage}

assumed:
  components.space.bank_high: The bank's spaces and their sums show only on the board.
  components.space.bank_middle: The bank's spaces and their sums show only on the board.
  components.space.bank_low: The bank's spaces and their sums show only on the board.
  components.space.spies_3: The rules give the fee, but not how many spaces have it.
  components.space.spies_5: The rules give the fee, but not how many spaces have it.

reading:
  components.area.base_market: Each market is taken to have 4 spaces.
  components.area.trunk_market: Each market is taken to have 4 spaces.
  components.area.window_market: Each market is taken to have 4 spaces.
  components.area.turret_market: Each market is taken to have 4 spaces.

state:
  occupant: {title: Taken by, type: player, per: space, reset: new_year, look: {group: "{area}", order: 1}}
  patron:
    title: Holds the patronage
    type: player
    start: start_player
    reading: {start: The first player begins with the patronage.}
    look: {group: patronage}

values:
  free_spaces(area): every space where it.area is area and occupant[it] is none

actions:
  turn:
    do: |
      choose area where free_spaces(area) is not empty asking "Where do you send a buyer?"
      area.placing
      area.visit
    reading: A buyer can't be placed where the action can't be paid for or carried out.

  choose_space(area):
    phrase: take a free space
    do: |
      choose space from free_spaces(area) asking "Which space do you take?"
      occupy(space)

  occupy(space):
    phrase: take {space}
    do: |
      pay space.fee
      if not space.unlimited then set occupant[space] to me
      space.use

  take_patronage: {do: set patron to me, phrase: take the caliph's patronage}
