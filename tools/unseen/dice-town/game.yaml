format: 1
game: dice-town
title: Dice Town
about: >
  A town-building game in the manner of Machi Koro. Each turn, roll for income, then buy one building or one landmark.
  Buildings that show the number rolled pay out: land on anybody's roll, shops and works on their owner's, and inns on
  the rival's, out of the rival's purse. The first to build all four landmarks wins. Failing that, the game ends after
  30 turns each, and the landmarks' points decide. Coins break a tie.
players: 2

enums:
  trade: [land, shop, works, inn]

kinds:
  money: {counted: true}
  building:
    fields: {trade: trade, numbers: list of number, price: number, income: number}
    look: {shape: card}
  landmark:
    fields: {price: number, fame: number}

components:
  money: [coin]
  building:
    field: {title: "Field (on 1: 1 coin)", copies: 8, trade: land, numbers: [1], price: 1, income: 1}
    pasture: {title: "Pasture (on 2: 1 coin)", copies: 6, trade: land, numbers: [2], price: 1, income: 1}
    bakery: {title: "Bakery (on 2-3: 1 coin)", copies: 8, trade: shop, numbers: [2, 3], price: 1, income: 1}
    tavern: {title: "Tavern (on 3: take 1 coin)", copies: 4, trade: inn, numbers: [3], price: 2, income: 1}
    grocer: {title: "Grocer (on 4: 3 coins)", copies: 4, trade: shop, numbers: [4], price: 2, income: 3}
    wood: {title: "Wood (on 5: 1 coin)", copies: 4, trade: land, numbers: [5], price: 3, income: 1}
    weaver: {title: "Weaver (on 6: 4 coins)", copies: 4, trade: shop, numbers: [6], price: 5, income: 4}
    dairy: {title: "Dairy (on 7: 3 coins a pasture)", copies: 4, trade: works, numbers: [7], price: 5, income: 3 * owned(pasture)}
    sawmill: {title: "Sawmill (on 8: 3 coins a wood)", copies: 4, trade: works, numbers: [8], price: 3, income: 3 * owned(wood)}
    quarry: {title: "Quarry (on 9: 5 coins)", copies: 4, trade: land, numbers: [9], price: 6, income: 5}
    hotel: {title: "Hotel (on 9-10: take 2 coins)", copies: 4, trade: inn, numbers: [9, 10], price: 3, income: 2}
    brewery: {title: "Brewery (on 11-12: 3 coins a field)", copies: 4, trade: works, numbers: [11, 12], price: 2, income: 3 * owned(field)}
  landmark:
    station: {title: "Station (you may roll two dice)", price: 4, fame: 1}
    arcade: {title: "Arcade (shops and inns earn 1 more)", price: 10, fame: 2}
    fairground: {title: "Fairground (5 coins for a double)", price: 14, fame: 3}
    clock_tower: {title: "Clock tower (you may roll again, once a turn)", price: 20, fame: 4}

zones:
  market: {title: Market, of: building}
  town: {title: Town, of: building, per: player}

state:
  current_round: {title: Round, type: number}
  dice: {title: Dice, type: list of number}
  built: {title: Built, type: flag, per: [player, landmark]}

values:
  round_limit: 30
  rival: first(players where it is not me)
  finished: any(all(p.built[l] for l in every landmark) for p in players)
  ranking: "[my points, my coins]"
  owned(building): count(my town where it.numbers is building.numbers)
  bonus(building): if my built[arcade] and building.trade in [shop, inn] then 1 else 0
  takings(trade): sum(b.income + bonus(b) for b in my town where b.trade is trade and sum(dice) in b.numbers)

phases:
  setup: |
    move every building to market
    for each player
      move first(market where it is field) to my town
      move first(market where it is bakery) to my town
      gain 3 coins
  play: |
    while not finished and current_round < round_limit
      add 1 to current_round
      for each player do if not finished then turn
  turn: |
    throw
    if my built[clock_tower] then may "roll again" throw
    collect
    may either buy or build

actions:
  buy: |
    choose building from market asking "Which building do you buy with {my coins} coins?"
    pay building.price coins
    move building to my town
  build: |
    choose landmark where not my built[landmark] asking "Which landmark do you build?"
    pay landmark.price coins
    set my built[landmark] to true
    gain landmark.fame points for "landmarks"

procedures:
  throw: |
    if my built[station] then (either "one die" roll_dice(1) or "two dice" roll_dice(2)) else roll_dice(1)
  roll_dice(n as number): |
    set dice to empty
    repeat n times roll die from 1..6, set dice to dice + [die]
  collect: |
    let bill = min(my coins, rival.takings(inn))
    try pay bill coins to rival
    for each player do gain takings(land) coins
    gain takings(shop) + takings(works) coins
    if my built[fairground] and count(dice) is 2 and dice[1] is dice[2] then gain 5 coins
