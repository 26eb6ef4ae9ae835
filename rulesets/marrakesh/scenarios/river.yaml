# Fishermen, rapids and the jetty.
format: 1
game: marrakesh
players: 4
scenarios:
  the fisherman moves a step per fish:
    given: {my turquoise: 3}
    run: sector_action(river)
    change: {my fisherman: +3, my points: 0, my water: 0}

  more steps cost 1 water each:
    given: {my turquoise: 1, my water: 2}
    run: sector_action(river)
    moves: [buy_river_step, buy_river_step]
    offered: []
    expect: {my fisherman: 3, my water: 0}

  steps can be bought whatever moved the fisherman:
    run: gain 1 pink
    moves: [river_space, buy_river_step]
    expect: {my fisherman: 2}

  who arrives on an occupied space is behind those already there:
    run: |
      as player3 do sail(4)
      as player1 do sail(4)
      as player4 do sail(5)
    expect:
      fishermen: [player4, player3, player1]

  the berths score 5, 4, 3 and 2:
    run: for each player do sail(15)
    change: {player1.points: +5, player2.points: +4, player3.points: +3, player4.points: +2}

  space 14 is short of the jetty:
    run: sail(14)
    change: {my points: 0}

  each step past the jetty scores 1, and the lead is kept:
    given:
      - do: sail(15)
      - do: as player2 do sail(15)
    run: sail(3)
    change: {my points: +3, my fisherman: 0}
    expect:
      fishermen: [player1, player2]

  the rapids are passed on reaching spaces 2, 5, 8 and 12:
    given: {player1.fisherman: 4, player2.fisherman: 7, player3.fisherman: 11, player4.fisherman: 12}
    run: nothing
    expect:
      count(sailor.rapids_passed) for sailor in players: [1, 2, 3, 4]

  no river bonus before the first rapid:
    given: {my fisherman: 1}
    run: river_bonus
    offered: []
    change: {my points: 0}

  rapid 1 gives 1 point:
    given: {my fisherman: 2}
    run: river_bonus
    change: {my points: +1}

  rapid 2 gives any resource:
    given: {my fisherman: 5}
    run: river_bonus
    moves:
      - rapid 2
      - offered: [gain dinar, gain date, gain water]
      - gain date
    change: {my dates: +1, my points: 0}

  rapid 3 gives any goods keshi:
    given: {my fisherman: 8}
    run: river_bonus
    moves:
      - rapid 3
      - offered: [gain purple, gain yellow, gain orange]
      - gain yellow
    change: {my yellow: +1, my points: 0}

  rapid 4 gives 3 points:
    given: {my fisherman: 12}
    run: river_bonus
    moves: [rapid 4]
    change: {my points: +3}
