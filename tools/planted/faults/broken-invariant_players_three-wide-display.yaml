format: 1
module: broken-invariant_players_three-wide-display
game: asara
about: With three players a market shows one more section, but the limit on a display was not raised.
extend:
  procedures.fill_displays:
    - if player_count is 3 and current_year > 1 then draw 1 from pile[window] to display[window]
