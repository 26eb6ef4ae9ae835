format: 1
module: grafting
game: orchard

# grafting: pay a fee, then a price, and perhaps gain a point
actions:
  graft: |
    pay 1 apple
    choose tree from nursery
    pay tree.price
    move tree to my garden
    roll luck from 1..3
    may "prune" pay luck apples, gain 1 point
rules:
  grafting: offer graft in turn do graft
