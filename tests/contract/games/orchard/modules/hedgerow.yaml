format: 1
module: hedgerow
game: orchard
title: Hedgerow

enums:
  fruit: [sloe]                  # the game has `fruit`, so this adds a member

components:
  tree:
    blackthorn: {copies: 3, price: 1 pear, harvest: gain 2 sloes}

patch:
  values.basket: 3
  components.tree.sapling.price: 2 apples

remove:
  - components.tree.espalier
