format: 1
module: play-fault_pair_closed-no-provision
game: marrakesh
about: One printed scroll cancels a provision tile. Another reads the player's first tile, and none may be left.
requires: [closed-madrasa]
patch:
  components.scroll.closed-madrasa/08.effect: once per game, move top(my provisions, 1) to provision_pile
  components.scroll.closed-madrasa/19.effect: gain first(my provisions).needs
