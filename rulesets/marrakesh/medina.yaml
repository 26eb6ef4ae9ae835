# The medina: guards, workshops and city gates.
format: 1

kinds:
  gate:
    fields:
      colour: keshi
    look: {shape: arch}
  workshop:
    caption: pay {price} dinars, score {worth}
    fields:
      price: {type: number, about: In dinars.}
      worth: {type: number, about: In points.}

components:
  gate:
    turquoise: {colour: turquoise, copies: 3}
    green: {colour: green, copies: 3}
    pink: {colour: pink, copies: 3}
    black: {colour: black, copies: 3}
    white: {colour: white, copies: 3}
    grey: {colour: grey, copies: 3}
    beige: {colour: beige, copies: 2}
    brown: {colour: brown, copies: 3}
    red: {colour: red, copies: 3}
    purple: {colour: purple, copies: 2}
    yellow: {colour: yellow, copies: 2}
    orange: {colour: orange, copies: 2}

  workshop:
    0: {price: 0, worth: -3}
    1: {price: 1, worth: 1}
    2: {price: 2, worth: 4, assumed: {worth: Printed only on the board.}}
    3: {price: 3, worth: 7}

zones:
  gate_box: {of: gate, visible: nobody, ordered: true}
  gates_for_sale: {of: gate, per: workshop}
  gates: {of: gate, per: player}

state:
  gated_sectors: {type: list of sector, per: player, title: gate, look: {shape: arch, colour: brown}}
  new_gates: {type: list of gate, per: player, about: Built gates whose keshis are still to come., look: {hidden: true}}

values:
  gate_price(workshop): {is: workshop.price, phrase: the dinars that you pay for a gate}
  gate_points(workshop): {is: workshop.worth, phrase: the points that you get for a gate's workshop}
  matching_gate_points: 2
  keshis_per_gate: {is: 1, phrase: the number of keshis that each new gate brings you}
  free_guards: {is: my beige - count(my gates), phrase: the number of your guards without a gate}
  free_gate_spaces: every sector where it.gate_space and it not in my gated_sectors
  open_workshops:
    phrase: the workshops where you could get a gate
    about: Where the player could get a gate now, price apart.
    is: if free_guards > 0 and free_gate_spaces is not empty then stocked_workshops else empty
  stocked_workshops: every workshop where gates_for_sale[it] is not empty
  gates_in(colours as list of keshi):
    phrase: the number of your {colours:id} gates
    is: count(my gates where it.colour in colours)

procedures:
  set_up_workshops:
    phrase: stock the workshops
    do: |
      move every gate to gate_box
      shuffle gate_box
      while gate_box is not empty do for each workshop do draw 1 from gate_box to gates_for_sale[workshop]

  medina_action:
    phrase: buy gates, and then deploy their keshis
    do: |
      may repeat buy_gate
      open_new_gates(false)

  build_gate(workshop, worth as number, worth_if_matching as number):
    phrase: build a gate from {workshop}
    do: |
      choose gate from gates_for_sale[workshop] asking "Build which gate?"
      choose sector from free_gate_spaces asking "Where does the {gate} gate stand? A matching sector scores"
      place_gate(gate, sector)
      gain worth points for "gates"
      if gate.colour.sector is sector then gain worth_if_matching points for "matching gates"

  place_gate(gate, sector):
    phrase: put {gate} in the {sector}
    about: Every way of building a gate, bought or free.
    do: |
      move gate to my gates
      add [sector] to my gated_sectors
      add [gate] to my new_gates

  open_new_gates(any_colour as flag):
    phrase: deploy the keshis of your new gates
    reading: The keshis come in the order in which their gates were built.
    do: |
      let opened = my new_gates
      set my new_gates to empty
      for each gate in opened do gate_keshis(if any_colour then every keshi else [gate.colour])

  gate_keshis(colours as list of keshi):
    phrase: deploy what a new gate brings, choosing among {colours}
    do: deploy_alike(keshis_per_gate, colours)

actions:
  buy_gate:
    title: Buy a gate
    do: |
      choose workshop from open_workshops asking "Buy a gate from which workshop?"
      pay gate_price(workshop) dinars
      build_gate(workshop, gate_points(workshop), matching_gate_points)

  build_free_gate(any_colour as flag):
    phrase: build a gate free, score it, and deploy its keshi
    do: |
      choose workshop from open_workshops asking "Take a gate from which workshop?"
      build_gate(workshop, gate_points(workshop), matching_gate_points)
      open_new_gates(any_colour)
