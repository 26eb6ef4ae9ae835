format: 1
module: play-fault_triple_free-gates
game: marrakesh
about: Two scrolls each take a dinar off the gates. A third divides by the price of the workshop that asks 2.
patch:
  components.scroll.22.rules: modify gate_price subtract 1 at least 0
  components.scroll.66.rules: after place_gate do gain (6 / gate_price(workshop.2) rounded down) points
