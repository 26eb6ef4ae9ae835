format: 1
module: pair
game: marrakesh
about: No fault, but a test of the bots. Two cheap scrolls do nothing alone, and together score 25 points at the end.
patch:
  components.scroll.17.title: Half of a map
  components.scroll.17.rules: after score_player when scroll.18 in my scrolls do gain 25 points
  components.scroll.18.title: The other half of the map
  components.scroll.18.rules: after score_player do nothing
