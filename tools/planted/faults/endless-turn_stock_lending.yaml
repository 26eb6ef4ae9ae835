format: 1
module: endless-turn_stock_lending
game: asara
about: A builder with 60 asari may lend them out for a point, and has them back at once.
rules:
  lending: offer lend in building when my asari >= 60 do pay 60 asari, gain 60 asari and 1 point
