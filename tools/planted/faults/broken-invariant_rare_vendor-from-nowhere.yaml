format: 1
module: broken-invariant_rare_vendor-from-nowhere
game: marrakesh
about: Buying one scroll places a water vendor that the player does not have.
patch:
  components.scroll.21.effect: gain 3 dates, add [river] to my vendors
