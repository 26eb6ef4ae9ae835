# Guards, workshops and gates.
format: 1
game: marrakesh
players: 2
given: {my beige: 1}
run: sector_action(medina)
scenarios:
  a gate needs a guard on the watchtower:
    given: {my gates: black}
    offered: []

  workshop 0 is free and loses 3 points:
    given: {"gates_for_sale[0]": black}
    moves: [buy_gate, workshop 0, sector river]
    change: {my dinars: 0, my points: -3}

  workshop 1 takes 1 dinar and scores 1:
    given: {"gates_for_sale[1]": black}
    moves: [buy_gate, workshop 1, sector river]
    change: {my dinars: -1, my points: +1}

  workshop 2 takes 2 dinars and scores 4:
    given: {"gates_for_sale[2]": black, my dinars: 3}
    moves: [buy_gate, workshop 2, sector river]
    change: {my dinars: -2, my points: +4}

  workshop 3 takes 3 dinars and scores 7:
    given: {"gates_for_sale[3]": black, my dinars: 3}
    moves: [buy_gate, workshop 3, sector river]
    change: {my dinars: -3, my points: +7}

  only workshops that are stocked and can be paid are offered:
    given: {"gates_for_sale[1]": [], my dinars: 2}
    moves: [buy_gate]
    offered: [workshop 0, workshop 2]

  workshops aren't refilled:
    given: {"gates_for_sale[0]": black, my assistants: [medina]}
    run: turn(assisting)
    moves: [action, buy_gate, workshop 0, sector river]
    expect: {"gates_for_sale[0]": []}

  every sector but the medina has one gate space:
    given:
      my beige: 2
      gates_for_sale[0]: [black, white]
    moves: [buy_gate, workshop 0, gate black, sector river, buy_gate, workshop 0]
    offered: [orchard, main_square, souk, mosque, palace, madrasa, sahara]

  keshis come after all purchases, so a beige gate's guard can't take another gate:
    given: {"gates_for_sale[0]": beige}
    moves: [buy_gate, workshop 0, sector river]
    offered: []
    expect: {my beige: 2, free_guards: 1}

  the 3 turquoise gates match the river:
    given: {"gates_for_sale[1]": turquoise}
    moves: [buy_gate, workshop 1, sector river]
    change: {my turquoise: +1, my points: +3}
    expect: {count(every gate where it.colour is turquoise): 3}

  the 3 green gates match the orchard:
    given: {"gates_for_sale[1]": green}
    moves: [buy_gate, workshop 1, sector orchard]
    change: {my green: +1, my points: +4}
    expect: {count(every gate where it.colour is green): 3}

  the 3 pink gates match the main square:
    given: {"gates_for_sale[1]": pink}
    moves: [buy_gate, workshop 1, sector main_square, date_space]
    change: {my pink: +1, my points: +3}
    expect: {count(every gate where it.colour is pink): 3}

  the 3 black gates match the mosque:
    given: {"gates_for_sale[1]": black}
    moves: [buy_gate, workshop 1, sector mosque]
    change: {my black: +1, my points: +3}
    expect: {count(every gate where it.colour is black): 3}

  the 3 white gates match the palace:
    given: {"gates_for_sale[1]": white}
    moves: [buy_gate, workshop 1, sector palace]
    change: {my white: +1, my points: +3}
    expect: {count(every gate where it.colour is white): 3}

  the 3 grey gates match the madrasa:
    given: {"gates_for_sale[1]": grey}
    moves: [buy_gate, workshop 1, sector madrasa]
    change: {my grey: +1, my points: +3}
    expect: {count(every gate where it.colour is grey): 3}

  the 2 beige gates match no gate space:
    given: {"gates_for_sale[1]": beige}
    moves: [buy_gate, workshop 1, sector river]
    change: {my beige: +1, my points: +1}
    expect: {count(every gate where it.colour is beige): 2}

  the 3 brown gates match the sahara:
    given: {"gates_for_sale[1]": brown}
    moves: [buy_gate, workshop 1, sector sahara, left_1]
    change: {my brown: +1, my points: +3}
    expect: {count(every gate where it.colour is brown): 3}

  the 3 red gates match no gate space:
    given: {"gates_for_sale[1]": red}
    moves: [buy_gate, workshop 1, sector river, sector river]
    change: {my red: +1, my points: +1}
    expect: {count(every gate where it.colour is red): 3}

  the 2 purple gates match the souk:
    given: {"gates_for_sale[1]": purple}
    moves: [buy_gate, workshop 1, sector souk]
    change: {my purple: +1, my points: +3}
    expect: {count(every gate where it.colour is purple): 2}

  the 2 yellow gates match the souk:
    given: {"gates_for_sale[1]": yellow}
    moves: [buy_gate, workshop 1, sector souk]
    change: {my yellow: +1, my points: +3}
    expect: {count(every gate where it.colour is yellow): 2}

  the 2 orange gates match the souk:
    given: {"gates_for_sale[1]": orange}
    moves: [buy_gate, workshop 1, sector souk]
    change: {my orange: +1, my points: +3}
    expect: {count(every gate where it.colour is orange): 2}
