format: 1
module: fifth-player
game: marrakesh
title: A fifth player
about: The pieces that a fifth seat needs. The added tiles stay in with fewer players too.

patch:
  players.max: 5

components:
  # Each player is dealt 3, and the game has 12.
  provision:
    13: {needs: 1 dinar and 1 date, penalty: 3}
    14: {needs: 1 date and 1 water, penalty: 3}
    15: {needs: 1 dinar and 1 date and 1 water, penalty: 5}
  # Five players are dealt all 30, which would leave no spare ones for the river tile.
  oasis:
    31: {title: 2 per vendor, score: 2 * my red}
    32: {title: 2 per threshold crossed, score: 2 * thresholds_crossed}
    33: {title: 3 + 1 per goods keshi, score: 3 + keshis_among(goods)}

tables:
  berth_points:
    rows: {5: 1}

rules:
  # Each player draws 2 for the oasis track, and the bag holds 8.
  fuller_bag: modify bag_keshis when player_count is 5 add [brown, purple]

with:
  gems:
    # A quarter more of each colour.
    patch:
      components.gem.yellow.copies: 20
      components.gem.blue.copies: 17
      components.gem.red.copies: 15
      components.gem.green.copies: 13
      components.gem.orange.copies: 5
