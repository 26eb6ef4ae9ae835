format: 1
module: broken-invariant_common_sold-gems
game: marrakesh
about: A gem that is sold goes to the box, and not to the trader.
requires: [gems]
patch:
  rules.offer_sold_gems: after turn do remove sold_gems
