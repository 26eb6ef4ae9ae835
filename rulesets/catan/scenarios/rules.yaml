format: 1
game: catan
players: 3

# The middle hexagon is a forest with an 8, and the one east of it hills with a 5. Nothing else has a number.
given:
  - do: for each hex do set chit[hex] to none
  - land[c3]: [forest]
    land[d3]: [hills]
    land[b3]: [desert]
    chit[c3]: 8
    chit[d3]: 5
    robber: b3

scenarios:
  the last player founds twice in a row, and only the second settlement collects:
    given: {"land[c4]": [hills]}
    moves: [c1_n, c1_nw, e1_n, e1_ne, a5_s, a5_sw, c3_se, c3_e]
    to_move: player2
    change: {player3.points: +2, player3.lumber: +1, player3.brick: +2, count(player1.hand): 0}

  a settlement keeps two paths from any other:
    given: {do: settle(c3_n)}
    as: player2
    run: found(false)
    illegal: [c3_ne]
    expect: {has_room(c3_se): true}

  a settlement collects one and a city two:
    given: [{do: "settle(c3_n), grow(c3_n)"}, {do: as player2 do settle(c3_s)}]
    chance: {throw: [8]}
    run: throw_dice
    change: {my lumber: +2, player2.lumber: +1, player3.lumber: 0}

  the robber stops a hexagon, and frees the one that it leaves:
    given: [{robber: d3}, {do: as player2 do settle(c3_ne)}]
    run: move_robber, produce(8), produce(5)
    moves: [c3]
    change: {player2.lumber: 0, player2.brick: +1}

  a short supply pays nobody:
    given: [{do: "settle(c3_n), as player2 do settle(c3_s)"}, {player3.lumber: 18}]
    run: produce(8)
    change: {my lumber: 0, player2.lumber: 0}

  a short supply pays what it can to the only player who is owed:
    given: [{do: "settle(c3_n), grow(c3_n)"}, {player3.lumber: 18}]
    run: produce(8)
    change: {my lumber: +1}

  on a 7, more than seven cards are halved, and the robber steals one:
    given: [{do: as player2 do settle(c3_n)}, {my ore: 9, player2.wool: 7}]
    chance: {throw: [7]}
    run: throw_dice
    moves: [lose ore, lose ore, lose ore, lose ore, c3]
    change: {my ore: -4, my wool: +1, player2.wool: -1}

  a road costs lumber and brick, and can't go on through a rival's settlement:
    given: [{do: "pave(c3_ne), as player2 do settle(c3_ne)"}, {my lumber: 1, my brick: 1}]
    run: next_move
    moves: [road]
    illegal: [c3_e]
    offered: [path c3_nw, path c2_e]

  a settlement needs a road, and becomes a city:
    given: [{do: pave(c3_ne)}, {my lumber: 1, my brick: 1, my wool: 1, my grain: 3, my ore: 3}]
    run: next_move, next_move
    moves: [settlement, c3_n, city]
    change: {my points: +2, count(my hand): -9}

  the bank takes 4, an open harbour 3, and a harbour for one resource 2 of that:
    given:
      - {"dock[c1_nw]": [open_harbour], "dock[e3_e]": [ore_harbour], my ore: 2}
      - do: settle(c1_n), settle(e3_se)
    run: next_move
    moves: [exchange, ore, wool]
    expect: {my ore: 0, my wool: 1, rate(wool): 3, player2.rate(ore): 4}

  five roads in a row are the longest road, and a tie doesn't take it:
    run: |
      for each path in [c3_ne, c3_e, c3_se, c3_sw, c3_w] do pave(path)
      as player2 do for each path in [c1_ne, c1_e, c1_se, c1_sw, c1_w] do pave(path)
    change: {my points: +2, player2.points: 0}

  a settlement that cuts the longest road takes its points away:
    given: {do: "for each path in [c3_ne, c3_e, c3_se, c3_sw, c3_w] do pave(path)"}
    run: as player2 do settle(c3_s)
    change: {my points: -2}
    expect: {longest_road: none}

  a card can't be played in the turn that it is bought:
    given: {my wool: 1, my grain: 1, my ore: 1, top of deck: [knight]}
    run: next_move
    moves: [buy]
    expect: {my new_cards: [knight], can play_card: false}

  one card may be played in a turn, also before the throw:
    given: {my cards: [year_of_plenty, monopoly]}
    chance: {throw: [2]}
    run: turn
    moves: [play_card, year_of_plenty, gain ore, gain ore]
    illegal: [play_card]
    change: {my ore: +2}

  a monopoly takes all of one resource:
    given: {my cards: [monopoly], player2.wool: 3, player3.wool: 1, player3.ore: 1}
    run: next_move
    moves: [play_card, wool]
    change: {my wool: +4, player3.ore: 0}

  road building lays two roads free:
    given: [{do: settle(c3_n)}, {my cards: [road_building]}]
    run: play_card
    moves: [c3_ne, c3_e]
    expect: {count(my roads): 2}

  a fourth knight takes the largest army from three:
    given:
      my played: [knight, knight, knight]
      player2.played: [knight, knight, knight]
      largest_army: player2
      my cards: [knight]
    run: play_card
    moves: [c3]
    change: {my points: +2, player2.points: -2}

  hidden points win the game, in the turn that they are bought:
    given: {my points: 8, my cards: [victory_point], top of deck: [victory_point], my wool: 1, my grain: 1, my ore: 1}
    run: next_move
    moves: [buy]
    expect: {my points: 10, winners: [player1]}
    to_move: none

  the player whose turn it is wins, though a rival has more:
    given: {my points: 10, player2.points: 11}
    run: claim_victory
    expect: {winners: [player1]}

  the first player who accepts an offer makes the trade:
    modules: [trade]
    given: {my wool: 2, player2.ore: 1, player3.ore: 1}
    run: next_move
    moves: [trade, wool_token, wool_token, ore, skip, skip, accept]
    change: {my wool: -2, my ore: +1, player2.ore: 0, player3.wool: +2}

  an offer that nobody accepts goes back:
    modules: [trade]
    given: {my wool: 1, player2.brick: 1}
    run: next_move
    moves: [trade, wool_token, skip, ore, skip]
    change: {my wool: 0, my ore: 0}
