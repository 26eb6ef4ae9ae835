format: 1
module: broken-invariant_pair_closed-two-helpers
game: marrakesh
about: Two printed scrolls each send one more assistant to the orchard, which was given room for only one more.
requires: [closed-madrasa]
patch:
  components.sector.orchard.assistant_room: 2
  components.scroll.closed-madrasa/03.effect: once per round, add [orchard] to my assistants
  components.scroll.closed-madrasa/09.effect: once per round, add [orchard] to my assistants
