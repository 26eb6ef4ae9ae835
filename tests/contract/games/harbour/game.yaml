format: 1
game: harbour
title: Harbour
about: An open game that uses each sort of hook, cost and table.
players: {min: 2, max: 4}
include: [crew.yaml]
look: {groups: [quay]}

enums:
  wind: [north, east, south]

kinds:
  money: {counted: true}
  ware:
    counted: true
    fields:
      limit: {type: number, default: 6}
  port:
    fields:
      wind: wind
      wants: cost
      bonus(times as number): {type: effect, default: gain times coins}
  warehouse:
    fields: {ware: ware, sale: action}

components:
  money: [coin]
  ware:
    salt: {}
    wool: {}
    tea: {limit: 3, assumed: {limit: Made up for this game.}}
  port:
    8: {wind: north, wants: 1 salt and 1 wool, title: The near port}
    08: {wind: east, wants: any 2 of ware, bonus: "gain 2 * times points"}
    far: {wind: south, wants: "1 tea and any 1 of [salt, wool]", bonus: "pay 1 coin, gain 3 points"}
  warehouse:
    "{ware}_house":
      for_each: [ware]
      sale: pay 2 this.ware without substitutes, gain worth[this.ware] coins

state:
  breeze: {type: wind, start: north}
  round_number: number
  voyages: {type: number, per: [player, port]}
  sailed: {type: flag, per: player, reset: round}
  route: {type: list of port, per: player}
  pilot: player

options:
  rounds: {default: 5, min: 1, max: 9}

values:
  haul: {is: 2, reading: '"A couple" is taken as two.'}
  fare(port): if port.wind is breeze then 0 else 1
  trips: sum(my voyages[port] for port in every port)
  ranking: {is: [my points, my coins], type: list of number}

tables:
  worth: {by: ware, type: number, rows: {salt: 2, wool: 3, tea: 5}}
  purse: {by: player_count, type: number, rows: {2: 5, 3: 4, 4: 3}}
  prize: {by: number, type: number, rows: [3, 2], default: 1}
  catch:
    by: [wind, ware]
    type: number
    rows:
      north: [1, 0, 0]
      east: {salt: 0, wool: 1, tea: 0}
      south: [0, 0, 1]

phases:
  setup: |
    move every sailor to tavern
    shuffle tavern
    for each player do gain purse[player_count] coins, gain 1 salt
  play: |
    while round_number < rounds do round
    scoring
  round: |
    add 1 to round_number
    draw 4 - count(quay) from tavern to quay
    roll blowing from every wind
    set breeze to blowing
    say "Round {round_number}: {breeze}"
    repeat 2 times
      for each player do turn
    for each player where not it.sailed do lose 1 coin
    for each player do for each sailor in my crew do sailor.work
    set start_player to next(start_player, every player)
  scoring: |
    for each player
      gain majority_share([trips], [each.trips] for each in players, 5, 2) points for "voyages"
      gain my coins / 3 rounded down points for "coins"
      gain count(distinct(my route)) / 2 rounded up points for "ports"
      gain my salt mod 2 - 1 points for "odd salt"
    as first(players sorted by it.coins descending) do gain 1 point for "the richest"
    for each player in players with lowest it.wool do lose 1 point for "the cold"

procedures:
  fishing: |
    for each ware do gain catch[breeze, ware] ware
    with chance 1 in 3 do gain 1 tea else gain 1 coin
  landing(port): |
    add 1 to my voyages[port]
    set my route to my route + [port]
    set my sailed to true
    gain prize[my voyages[port]] points
    port.bonus(my voyages[port])

actions:
  sail: |
    choose port asking "Where to, in a {breeze} wind?"
    require count(my route, port) < 3 because "they have seen enough of you"
    pay fare(port) coins
    pay port.wants
    landing(port)
  hire: |
    limit 1 per round
    choose sailor from quay
    pay sailor.wage
    move sailor to my crew
  bribe: |
    once per game
    choose rival from players where it is not me
    pay 1 coin to rival
    set pilot to me

choices:
  turn:
    ask: What will you do in round {round_number}?
    options:
      load: gain any haul of ware
      fish: {do: fishing, title: Go fishing, when: breeze is not south or can pay 1 coin}
      sail: sail
      hire: hire
      trade: |
        either "sell" (choose warehouse, warehouse.sale) or "buy" (pay 2 coins, gain 1 tea)
        may repeat up to 2 times pay 1 coin, gain 1 wool

rules:
  bribing: offer bribe "Bribe the pilot" in turn do bribe
  piloting: modify fare when pilot is me to 0
  tipping: |
    after hire
      may "tip" pay 1 coin, gain 1 point
      else try pay 1 salt else lose 1 point
  early: {rule: after landing do gain 1 coin, order: -1}
  dues: after landing do lose 1 coin
