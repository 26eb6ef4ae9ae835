format: 1
module: broken-invariant_late_head-start
game: marrakesh
about: In the last round a fisherman who fishes leaps two more spaces, and may land beyond the jetty.
rules:
  last_catch: |
    after sector_action when sector is river and rounds_played is 11 and my fisherman < jetty
      land_on(my fisherman + 2)
