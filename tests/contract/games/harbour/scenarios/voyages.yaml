format: 1
game: harbour
players: 2
given: {breeze: north, my coins: 2, my salt: 1, my wool: 1}
scenarios:
  a first voyage with the wind is free and scores 3:
    run: sail
    moves: [port 8]
    change: {my points: +3, my coins: +1, my salt: -1, my wool: -1}
    expect:
      my route: [port.8]
  the smuggler pays a coin for wool:
    given: {my crew: [smuggler], my wool: 0}
    run: sail
    moves: [port 8]
    expect: {my coins: 2, my points: 3}
  the netter fishes twice in a north wind:
    given: {my crew: [netter]}
    chance: {fishing: [true, false]}
    run: fishing
    change: {my salt: +2, my tea: +1, my coins: +1}
  the guild's patch gives way to a setting:
    modules: [guild]
    set: {values.haul: 4}
    as: player2
    run: turn
    to_move: player2
    legal: [load, parade]
    illegal: [hire]
    expect: {haul: 4}
