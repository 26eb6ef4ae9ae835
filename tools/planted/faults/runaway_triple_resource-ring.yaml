format: 1
module: runaway_triple_resource-ring
game: marrakesh
about: Three scrolls each add one resource to the gain of another, in a ring.
patch:
  components.scroll.14.rules: after gain water do gain 1 date
  components.scroll.27.rules: after gain date do gain 1 dinar
  components.scroll.52.rules: after gain dinar do gain 1 water
