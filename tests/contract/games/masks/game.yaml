format: 1
game: masks
title: Masks
about: A card game that uses each sort of secret.
players: {min: 2, max: 3}

enums:
  suit: [sun, moon]

kinds:
  token: {counted: true, visible: owner}
  card:
    caption: "{suit} {rank}"
    fields: {suit: suit, rank: number}
  badge: {interchangeable: true}

components:
  token: [favour]
  card:
    "{suit}_page": {for_each: [suit], rank: 1, copies: 4}
    "{suit}_knight": {for_each: [suit], rank: 2, copies: 3}
    "{suit}_queen": {for_each: [suit], rank: 4, copies: 2}
  badge: [ribbon, rosette, medal]

zones:
  deck: {of: card, ordered: true, visible: nobody}
  hand: {of: card, per: player, visible: owner}
  sleeve: {of: card, per: player, visible: owner}
  stage: {of: card, per: player}
  pile: {of: card, per: suit, ordered: true}
  stand: {of: badge}
  lapel: {of: badge, per: player}

state:
  bid: {type: number, per: player, visible: owner, reset: ball}

values:
  strength: sum(card.rank for card in my stage) + my bid

phases:
  setup: |
    move every card to deck
    move every badge to stand
    shuffle deck
    for each player do deal 3 from deck to my hand, gain 3 favours
  play: repeat 4 times ball
  ball: |
    for each player do prepare
    for each player at once
      choose card from my hand asking "Which mask do you wear?"
      move card to my sleeve
      choose stake from 0..min(2, my favours)
      set my bid to stake
      lose stake favours
    for each player do move my sleeve to my stage
    for each player in players with highest it.strength
      gain my strength points for "the ball"
      may choose badge from stand, move badge to my lapel, gain 1 favour
    for each player
      for each card in my stage do move card to top of pile[card.suit]
      if deck is empty then gather
      draw 1 from deck to my hand

procedures:
  gather: |
    for each suit do move pile[suit] to deck
    shuffle deck

choices:
  prepare:
    options:
      peek: look at top(deck, 2)
      boast: |
        choose card from my hand
        reveal card
        gain 1 favour
      exchange: |
        choose card from my hand
        move card to deck
        draw 1 from deck to my hand
      salvage: |
        choose suit where pile[it] is not empty
        pay 1 favour
        move top(pile[suit]) to my hand
      burn: |
        require count(my hand) > 2
        choose card from my hand
        reveal card
        remove card
        if card.rank > 2 then gain 2 points
        else if card.suit is sun then gain 1 point
        else gain 1 favour
      stir: gather
