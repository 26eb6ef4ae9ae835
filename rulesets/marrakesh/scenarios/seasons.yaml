# The end of a season and the start of the next.
format: 1
game: marrakesh
players: 3
scenarios:
  the leading fisherman alone takes the prize:
    given: {river_tile_in_play: three_points, player1.fisherman: 3, player2.fisherman: 4}
    run: award_river_prizes
    change: {player1.points: 0, player2.points: +3, player3.points: 0}

  nobody on the start wins a prize:
    given: {river_tile_in_play: three_points}
    run: award_river_prizes
    change: {player1.points: 0, player2.points: 0, player3.points: 0}

  in season 3 the leader picks a prize and the second gets the other:
    given:
      season_number: 3
      river_tile_in_play: purse
      player1.fisherman: 1
      player2.fisherman: 2
      player3.fisherman: 3
    run: award_river_prizes
    moves:
      - to_move: player3
      - right
    change: {player1.points: 0, player2.points: +7, player3.points: +3}

  with two players the second gets nothing:
    players: 2
    given: {season_number: 3, river_tile_in_play: purse, player1.fisherman: 2, player2.fisherman: 1}
    run: award_river_prizes
    moves: [left]
    change: {player1.points: +7, player2.points: 0}

  the river prize comes in time to pay for provisions:
    given: {river_tile_in_play: resources, my fisherman: 1, my provisions: 01}
    run: season_end
    change: {my points: 0, my dinars: -1}

  fishermen return to the start for the next season:
    given: {player1.fisherman: 15, player2.fisherman: 4}
    run: for each player do return_to_start
    expect: {player1.fisherman: 0, player2.fisherman: 0}

  after the last season the fishermen stay, and no provision tile is turned up:
    set: {values.rounds_per_season: 0}
    given: {season_number: 3, river_tile_in_play: purse, my fisherman: 15}
    run: season
    moves: [left]
    offered: []
    expect: {my fisherman: 15, count(my provisions): 1}

  a new season brings a new office, river tile, provision tile and start player:
    set: {values.rounds_per_season: 0}
    given:
      current_office: 1
      top of office_pile: 2
      river_tile_in_play: three_points
      my fisherman: 4
      player1.later_provisions: [01, 02]
      player2.later_provisions: [03, 04]
      player3.later_provisions: [05, 06]
      in_tower[black]: 2
    run: season
    moves: [provision 04, provision 05, provision 02]
    change:
      count(my provisions): +1
      in_tower[black]: 0
    expect:
      season_number: 2
      current_office: 2
      tile.season for tile in river_tile_in_play: [2]
      my later_provisions: [01]
      my fisherman: 0
      start_player: player2

  the river tile that lay open for a season comes into play with it:
    given: {later_river_tiles: [encore, purse]}
    run: set season_number to 2, prepare_season
    expect: {river_tile_in_play: encore, later_river_tiles: purse}

  the seat after the last season's starter starts, whoever's round it would be:
    given: {season_number: 2, season_starter: player2, start_player: player1}
    run: next_season
    to_move: player3

  a season starts with twelve keshis behind each screen:
    given: {my screen: []}
    run: season
    expect: {count(my screen): 12}

  the game is three seasons of four rounds:
    about: "`do` plays it through, with the first option of every decision."
    given: {do: play}
    run: nothing
    expect: {season_number: 3, rounds_played: 12, count(my provisions): 3}

  final scoring follows the third season:
    about: With no rounds to play, only provisions happen. 20 dinars are left, for 10 points.
    players: 2
    set: {values.rounds_per_season: 0}
    given:
      player1.provisions: [01]
      player1.later_provisions: [04, 05]
      player2.later_provisions: [02, 03]
      my dinars: 29
      my dates: 2
      my water: 1
    run: play
    moves: [provision 02, provision 04]
    expect: {season_number: 3, my dinars: 20, my points: 20}
