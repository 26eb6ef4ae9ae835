format: 1
module: endless-turn_triple_trade-ring
game: marrakesh
about: Three scrolls each offer one exchange without a limit, and together they make a ring.
patch:
  components.scroll.16.rules: offer press in next_move do pay 1 date, gain 1 water
  components.scroll.35.rules: offer bottle in next_move do pay 1 water, gain 1 dinar
  components.scroll.60.rules: offer shop in next_move do pay 1 dinar, gain 1 date and 1 point
