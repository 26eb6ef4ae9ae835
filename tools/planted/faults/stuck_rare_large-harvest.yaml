format: 1
module: stuck_rare_large-harvest
game: marrakesh
about: A large harvest demands a scroll, from a player who may have none.
patch:
  procedures.harvest: |
    repeat my green times pick
    if my green >= 4
      choose scroll from my scrolls
      gain 1 point
