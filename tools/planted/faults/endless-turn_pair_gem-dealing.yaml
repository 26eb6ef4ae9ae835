format: 1
module: endless-turn_pair_gem-dealing
game: marrakesh
about: One scroll swaps gems with the trader for a dinar, as often as wished. Another pays a dinar for each swap.
requires: [gems]
patch:
  components.scroll.25.rules: offer swap in gem_trade do pay 1 dinar, swap_gem
  components.scroll.50.rules: after swap_gem do gain 1 dinar
