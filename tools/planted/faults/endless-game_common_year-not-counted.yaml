format: 1
module: endless-game_common_year-not-counted
game: asara
about: A rewritten start of the year forgets to count the year.
patch:
  phases.new_year: |
    deal_buyers
    fill_displays
    for each player do gain yearly_income
    set start_player to patron
