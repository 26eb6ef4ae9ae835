format: 1
module: endless-game_players_two-year-steps
game: asara
about: With two players the years are counted in twos, and so they pass the last year without meeting it.
rules:
  short_game: after new_year when player_count is 2 do add 1 to current_year
patch:
  phases.play: |
    year
    while current_year is not years
      new_year
      year
    final_scoring
