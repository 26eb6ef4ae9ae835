format: 1
module: stalls
game: orchard

# stalls: a stall for each fruit, and a use for them
kinds:
  stall: {fields: {fruit: fruit, sale: action}}
components:
  stall:
    "{fruit}_stall":
      for_each: [fruit]
      sale: pay 3 {fruit}, gain 2 points for "sales"
rules:
  selling: offer sell "Go to market" in turn do choose stall, stall.sale
