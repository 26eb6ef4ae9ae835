format: 1
module: play-fault_stock_water-table
game: marrakesh
about: A table of points for water in store stops at 19 water.
tables:
  cistern_points: {by: number, type: number, rows: [0, 1, 2, 4]}
rules:
  cisterns: before provide do gain cistern_points[1 + (my water / 5 rounded down)] points for "cisterns"
