format: 1
game: expeditions
title: Expeditions
about: >
  A card game in the manner of Lost Cities. Lay cards of each colour in rising order, or discard them, and draw again.
  At the end each colour that you started scores its ranks less 20, and the backers that you laid first multiply the
  profit or the loss. The game ends when the deck runs out, or after 40 turns each.
players: 2

enums:
  colour: [red, green, blue, white, yellow]

kinds:
  card:
    fields: {colour: colour, rank: number}
    look: {shape: card}

components:
  card:
    "{colour}_backer": {for_each: [colour], rank: 0, copies: 3}
    "{colour}_2": {for_each: [colour], rank: 2}
    "{colour}_3": {for_each: [colour], rank: 3}
    "{colour}_4": {for_each: [colour], rank: 4}
    "{colour}_5": {for_each: [colour], rank: 5}
    "{colour}_6": {for_each: [colour], rank: 6}
    "{colour}_7": {for_each: [colour], rank: 7}
    "{colour}_8": {for_each: [colour], rank: 8}
    "{colour}_9": {for_each: [colour], rank: 9}
    "{colour}_10": {for_each: [colour], rank: 10}

zones:
  deck: {title: Deck, of: card, visible: nobody, ordered: true}
  hand: {title: Hand, of: card, per: player, visible: owner}
  route: {title: Expedition, of: card, per: [player, colour]}
  discards: {title: Discard pile, of: card, per: colour, ordered: true}

state:
  current_round: {title: Round, type: number}
  just_discarded: {title: Pile just discarded on, type: colour, reset: turn}

values:
  hand_size: 8
  round_limit: 40
  outlay: 20
  long_route: 8
  long_route_bonus: 20
  reached(colour): max(c.rank for c in my route[colour])
  backers(colour): count(my route[colour] where it.rank is 0)
  profit(colour): (sum(c.rank for c in my route[colour]) - outlay) * (1 + backers(colour))

phases:
  setup: |
    move every card to deck
    shuffle deck
    for each player do deal hand_size from deck to my hand
  play: |
    while deck is not empty and current_round < round_limit
      add 1 to current_round
      for each player do if deck is not empty then turn
    for each player do score_routes
  turn: |
    use_card
    take_card

choices:
  use_card:
    ask: Do you lay a card or discard one?
    options:
      lay:
        title: Lay a card on an expedition
        do: |
          choose card from my hand where it.rank >= reached(it.colour) asking "Which card do you lay?"
          move card to my route[card.colour]
      discard:
        title: Discard a card
        do: |
          choose card from my hand asking "Which card do you discard?"
          move card to top of discards[card.colour]
          set just_discarded to card.colour
  take_card:
    ask: Where do you draw from?
    options:
      from_deck:
        title: Draw from the deck
        do: draw 1 from deck to my hand
      from_discards:
        title: Take the top card of a discard pile
        do: |
          choose colour where discards[colour] is not empty and colour is not just_discarded asking "Which pile?"
          draw 1 from discards[colour] to my hand

procedures:
  score_routes: |
    for each colour
      if my route[colour] is not empty then gain profit(colour) points for "the {colour} expedition"
      if count(my route[colour]) >= long_route then gain long_route_bonus points for "long expeditions"
