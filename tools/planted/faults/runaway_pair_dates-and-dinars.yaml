format: 1
module: runaway_pair_dates-and-dinars
game: marrakesh
about: Two scrolls set each other off, if one player holds both.
patch:
  components.scroll.18.rules: after gain date do gain 1 dinar
  components.scroll.45.rules: after gain dinar do gain 1 date
