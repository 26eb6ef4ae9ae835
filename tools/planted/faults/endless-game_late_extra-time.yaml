format: 1
module: endless-game_late_extra-time
game: asara
about: A tie for the lead after the last year brings one more year, which then is never seen to be the last.
state:
  extra_time: {type: flag}
rules:
  tie: after year when current_year is years and count(players with highest it.points) > 1 do set extra_time to true
patch:
  phases.play: |
    year
    while current_year < years or extra_time
      new_year
      year
    final_scoring
