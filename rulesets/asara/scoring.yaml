# Prestige at the end of each year, and at the end of the game.
format: 1

tables:
  # First place, then second place.
  colour_awards:
    by: [colour, number]
    type: number
    rows:
      brown: [4, 2]
      green: [6, 3]
      red: [8, 4]
      black: [10, 5]
      white: [12, 6]
  height_awards: {by: number, type: number, rows: [8, 4]}
  most_towers_awards: {by: number, type: number, rows: [12, 6]}

values:
  points_per_tower: 1
  points_per_gilded_section: 1
  points_for_patronage: 1
  asari_per_point: 10

  gilded_sections: {is: built_sections where it.gilded, phrase: the gilded sections that score}

  # A rank is a list, so that a later number can break a tie.
  tower_rank(tower as section): {type: list of number, is: [height(tower)], phrase: "what ranks {tower}"}
  builder_rank: {type: list of number, is: [count(my towers)], phrase: what ranks you as a builder}

  tower_share(tower as section, rivals as list of section, winner as number, runner_up as number):
    is: majority_share(tower_rank(tower), (tower_rank(rival) for rival in rivals), winner, runner_up)
    reading: Towers are ranked, not players, so one player can take both places.

  builders:
    is: players where it.towers is not empty
    reading: A player without a tower gets nothing for most towers.

phases:
  year_end: |
    say "Scoring for year {current_year}"
    for each player do score_year

  final_scoring: |
    say "The tallest towers of each colour"
    for each colour do for each player do score_colour(colour)
    say "The tallest towers of all"
    for each player do score_height
    say "The most towers"
    for each player in builders do score_most_towers
    say "Money left"
    for each player do score_money

procedures:
  score_year:
    phrase: score the year
    do: |
      gain count(my towers) * points_per_tower points for "towers"
      gain count(gilded_sections) * points_per_gilded_section points for "gilded sections"
      if patron is me then gain points_for_patronage points for "patronage"

  score_colour(colour): |
    let rivals = all_towers where it.colour is colour
    for each tower in my towers where it.colour is colour
      let share = tower_share(tower, rivals, colour_awards[colour, 1], colour_awards[colour, 2])
      gain share points for "tallest of a colour"

  score_height: |
    for each tower in my towers
      gain tower_share(tower, all_towers, height_awards[1], height_awards[2]) points for "tallest of all"

  score_most_towers: |
    let ranks = p.builder_rank for p in builders
    gain majority_share(builder_rank, ranks, most_towers_awards[1], most_towers_awards[2]) points for "most towers"

  score_money: gain (my asari / asari_per_point rounded down) points for "money"
