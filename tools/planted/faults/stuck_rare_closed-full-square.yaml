format: 1
module: stuck_rare_closed-full-square
game: marrakesh
about: A printed scroll has the player name an empty space of the main square, which may be full.
requires: [closed-madrasa]
procedures:
  busk: |
    choose space from square - my entertainers asking "Which empty space pays?"
    space.bonus(2)
patch:
  components.scroll.closed-madrasa/13.effect: busk
