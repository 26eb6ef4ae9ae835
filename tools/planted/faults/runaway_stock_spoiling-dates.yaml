format: 1
module: runaway_stock_spoiling-dates
game: marrakesh
about: Dates above 25 spoil at a season's end, but the loop takes water, so it never ends.
extend:
  procedures.provide: [while my dates > 25 do lose 1 water]
