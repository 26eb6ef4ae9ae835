format: 1
module: ladder
game: orchard

# ladder: a basket holds (2 + 1) * 2, whichever rule is written first
rules:
  cart: modify basket multiply by 2
  ladder: modify basket add 1
