# Polyominoes: each player fills a quilt of their own with patches, turned or flipped. Holes cost points.
format: 1
game: quilt
players: 2

kinds:
  square: {board: {grid: square, columns: 4, rows: 4}}
  patch: {fields: {shape: list of square}}

components:
  patch:
    bar: {copies: 2, shape: [a1, b1, c1]}
    elbow: {copies: 2, shape: [a1, a2, a3, b3]}
    step: {copies: 2, shape: [a1, b1, b2, c2]}
    block: {copies: 2, shape: [a1, b1, a2, b2]}

zones:
  market: {of: patch}
  sewn: {of: patch, per: player}

state:
  covered: {type: flag, per: [square, player]}

values:
  room_for(patch): flipped_placements(patch.shape) where not any(my covered[square] for square in it)
  holes: regions(every square where not my covered[it])
  can_sew: any(room_for(patch) is not empty for patch in market)

phases:
  setup: move every patch to market
  play: |
    while any(it.can_sew for it in players) do for each player do try sew
    for each player do lose count(holes) points for "holes"

actions:
  sew: |
    choose patch from market
    choose place from room_for(patch)
    move patch to my sewn
    for each square in place do set my covered[square] to true
    gain count(place) points for "patches"
