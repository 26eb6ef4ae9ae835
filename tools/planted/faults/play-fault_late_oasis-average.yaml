format: 1
module: play-fault_late_oasis-average
game: marrakesh
about: One oasis scores the player's experts for each one unused, and there may be none unused.
requires: [experts]
patch:
  components.oasis.experts/41.score: |
    if my experts is empty then 0 else 4 * count(my experts) / count(my ready_experts) rounded down
