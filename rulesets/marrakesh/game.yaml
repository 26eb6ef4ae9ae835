format: 1
game: marrakesh
title: Marrakesh
about: >
  Stefan Feld's game for Queen Games. Over three seasons, players draft keshis that fall from a cube tower and send
  assistants to the nine sectors of the city. Some printed values are stand-ins: `riad assumptions` lists them.
players: {min: 2, max: 4}
look:
  groups: [river, cube_tower, stairs, medina, madrasa, souk]

include:
  - keshis.yaml
  - round.yaml
  - assistants.yaml
  - river.yaml
  - river-tiles.yaml
  - main-square.yaml
  - souk.yaml
  - stairs.yaml
  - madrasa.yaml
  - scrolls.yaml
  - medina.yaml
  - sahara.yaml
  - oases.yaml
  - provisions.yaml
  - scoring.yaml
  - invariants.yaml

kinds:
  resource:
    about: Each is given at the start, can be a resource of choice, and counts among the leftovers.
    counted: true
    look:
      colour: {dinar: gold, date: brown, water: blue}
      shape: {dinar: circle, date: triangle, water: drop}
  occasion:
    about: A reason for one player to have a turn.
    fields:
      steps: effect

components:
  resource: [dinar, date, water]
  occasion:
    drafting: {title: A draft pick, steps: draft_turn}
    assisting: {title: The assistants' turn, steps: use_assistants}
    rapids: {title: The river bonus, steps: river_bonus}
    river_prize: {title: The river prize, steps: take_river_prize}

state:
  season_number: {type: number, start: 1, title: Season, look: {show: headline}}
  rounds_played: {type: number, look: {show: headline}}
  season_starter: {type: player, start: player1, look: {hidden: true}}

values:
  seasons: 3
  rounds_per_season: 4
  starting_points: 10
  one_of_each_resource: {is: sum(1 resource for resource in every resource), phrase: 1 of each resource}
  resources_held:
    phrase: the number of your resources
    is: sum(me[resource] for resource in every resource)

phases:
  setup: |
    set_up_board
    prepare_season
    for each player do set_up_player

  play: |
    repeat seasons times season
    final_scoring

  season:
    phrase: each season
    do: |
      say "Season {season_number}"
      repeat rounds_per_season times round
      season_end
      if season_number < seasons then next_season

  season_end:
    phrase: the end of each season
    reading: Whenever several players act at one moment, they go in turn order, which has already passed on by now.
    do: |
      say "End of season {season_number}"
      award_river_prizes
      for each player do provide

  next_season: |
    add 1 to season_number
    set season_starter to next(season_starter, players)
    set start_player to season_starter
    for each player do return_to_start
    for each player do turn_up_provision
    prepare_season

procedures:
  set_up_board:
    phrase: set up the board
    about: Lays out what is shared, before any player is set up. Nobody is acting.
    do: |
      set_up_madrasa
      set_up_offices
      set_up_stalls
      set_up_workshops
      set_up_sahara
      deal_provisions

  set_up_player:
    phrase: set up your own board
    about: Runs for each player, once the board and the first season are laid out.
    do: |
      gain starting_points points for "start"
      gain one_of_each_resource
      fill_oasis_track
      set_disc
      turn_up_provision

  prepare_season:
    phrase: prepare a season
    about: Runs in set-up and before each later season. Nobody is acting.
    do: |
      open_office
      lay_river_tile

  turn(occasion):
    phrase: take a turn
    about: What `once per turn` counts. Stacks show their next tiles only when it is over.
    reading: A draft pick, a river bonus and a river prize are each a turn of their own.
    do: |
      occasion.steps
      show_new_scrolls
      show_new_luxuries
