format: 1
module: play-fault_rare_tall-tower
game: asara
about: A table of yearly points by a tower's height stops at 5 sections.
requires: [professional]
tables:
  height_points: {by: number, type: number, rows: [0, 0, 1, 2, 3]}
rules:
  tall_towers: after score_year do for each tower in my towers do gain height_points[height(tower)] points
