format: 1
game: catan
title: Catan
about: >
  Settle an island whose land yields by the dice. Build roads, settlements and cities, and be the first to 10 points.
  A game by Klaus Teuber (Kosmos, 1995). Trade between players is the module `trade`.
players: {min: 3, max: 4}

include:
  - island.yaml
  - building.yaml
  - cards.yaml

options:
  goal: {title: Points to win, default: 10, min: 3, max: 20}
  most_rounds:
    default: 500
    min: 1
    reading: The printed game has no limit. One in which nobody can reach the goal ends here, and most points win.

state:
  round_number: {title: Round, type: number, look: {show: headline}}
  has_won: {type: flag, per: player, look: {hidden: true}}

values:
  rivals: rotate(players, me) - [me]
  ranking:
    is: "[if my has_won then 1 else 0, my points]"
    about: One wins only in one's own turn, even if a rival has just been handed more points.

phases:
  setup: |
    lay_out_island
    move every card to deck
    shuffle deck

  play: |
    for each player do found(false)
    for each player in reverse(players) do found(true)
    while round_number < most_rounds do round

  round: |
    add 1 to round_number
    for each player do turn

procedures:
  turn: |
    claim_victory
    if my cards is not empty then may play_card
    throw_dice
    may repeat next_move
    move my new_cards to my cards

  claim_victory:
    phrase: see whether you have won
    do: |
      if my points + sum(card.points for card in my cards + my new_cards) >= goal
        for each card in my cards + my new_cards where it.points > 0
          move card to my played
          gain card.points points for "cards"
        set my has_won to true
        end game

choices:
  next_move:
    phrase: act in your turn
    ask: What do you do?
    options:
      road: {title: Build a road, do: build_road}
      settlement: {title: Build a settlement, do: build_settlement}
      city: {title: Build a city, do: build_city}
      buy: {title: Buy a development card, do: buy_card}
      play_card: {title: Play a development card, do: play_card}
      exchange: {title: Trade with the bank, do: exchange}

rules:
  victory: |
    after next_move do claim_victory
    after play_card do claim_victory
