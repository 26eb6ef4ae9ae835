format: 1
module: play-fault_common_no-leader
game: marrakesh
about: The leader on the river scores after each round, but nobody may have left the start.
rules:
  leader: after round do as first(fishermen) do gain first(fishermen).turquoise points for "leading"
