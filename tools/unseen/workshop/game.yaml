format: 1
game: workshop
title: Workshop
about: >
  A deck-building game in the manner of Dominion. Each turn, play an action, spend your treasure on a card for your
  deck, and draw a new hand. Buildings do nothing in the hand, but only they score. The game ends when the guildhalls
  or any three piles are sold out, or after 25 turns each.
players: 2

enums:
  sort: [treasure, victory, work]

kinds:
  means: {counted: true}
  card:
    fields:
      sort: sort
      price: number
      worth: {type: number, default: 0}
      renown: {type: number, default: 0}
      ability: {type: effect, default: nothing}
    look: {shape: card}

components:
  means: [coin, task, purchase]
  card:
    penny: {title: "Penny (1 coin)", copies: 30, sort: treasure, price: 0, worth: 1}
    shilling: {title: "Shilling (2 coins)", copies: 20, sort: treasure, price: 3, worth: 2}
    crown: {title: "Crown (3 coins)", copies: 15, sort: treasure, price: 6, worth: 3}
    shed: {title: "Shed (1 point)", copies: 14, sort: victory, price: 2, renown: 1}
    mill: {title: "Mill (3 points)", copies: 8, sort: victory, price: 5, renown: 3}
    guildhall: {title: "Guildhall (6 points)", copies: 8, sort: victory, price: 8, renown: 6}
    furnace: {title: "Furnace (burn up to 3 cards)", copies: 8, sort: work, price: 2, ability: may repeat up to 3 times burn}
    foreman: {title: "Foreman (1 card, 2 tasks)", copies: 8, sort: work, price: 3, ability: "draw_cards(1), gain 2 tasks"}
    pedlar: {title: "Pedlar (2 coins, 1 purchase)", copies: 8, sort: work, price: 3, ability: gain 2 coins and 1 purchase}
    carter: {title: "Carter (3 cards)", copies: 8, sort: work, price: 4, ability: draw_cards(3)}
    inventor: {title: "Inventor (2 cards, 1 task)", copies: 8, sort: work, price: 5, ability: "draw_cards(2), gain 1 task"}

zones:
  supply: {title: Supply, of: card}
  deck: {title: Deck, of: card, per: player, visible: nobody, ordered: true}
  hand: {title: Hand, of: card, per: player, visible: owner}
  bench: {title: In play, of: card, per: player}
  discards: {title: Discard pile, of: card, per: player}

state:
  current_round: {title: Round, type: number}

values:
  hand_size: 5
  round_limit: 25
  empty_piles: |
    count([penny in supply, shilling in supply, crown in supply, shed in supply, mill in supply, guildhall in supply,
      furnace in supply, foreman in supply, pedlar in supply, carter in supply, inventor in supply], false)
  sold_out: guildhall not in supply or empty_piles >= 3

phases:
  setup: |
    move every card to supply
    for each player
      move first(supply where it is penny, 7) to my discards
      move first(supply where it is shed, 3) to my discards
      draw_cards(hand_size)
  play: |
    while not sold_out and current_round < round_limit
      add 1 to current_round
      for each player do if not sold_out then turn
    for each player do score_buildings
  turn: |
    gain 1 task and 1 purchase
    may repeat play_action
    play_treasure
    may repeat buy
    tidy_up

actions:
  play_action: |
    pay 1 task
    choose card from my hand where it.sort is work asking "Which action card do you play?"
    move card to my bench
    card.ability
  buy: |
    pay 1 purchase
    choose card from supply asking "Which card do you buy with {my coins} coins?"
    pay card.price coins
    move card to my discards
  burn: |
    choose card from my hand asking "Which card do you burn for good?"
    reveal card
    remove card

procedures:
  draw_cards(n as number): |
    repeat n times
      if my deck is empty and my discards is not empty
        move my discards to my deck
        shuffle my deck
      draw 1 from my deck to my hand
  play_treasure: |
    move my hand where it.sort is treasure to my bench
    gain sum(c.worth for c in my bench) coins
  tidy_up: |
    lose my coins coins and my tasks tasks and my purchases purchases
    move my bench + my hand to my discards
    draw_cards(hand_size)
  score_buildings: |
    move my deck + my hand to my discards
    gain sum(c.renown for c in my discards) points for "buildings"
