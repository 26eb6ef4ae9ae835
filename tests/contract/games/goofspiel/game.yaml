format: 1
game: goofspiel
title: Goofspiel
about: Bid your cards, in secret and each only once, for prizes that turn up at random.
players: 2

options:
  cards: {title: Cards in each hand, default: 13, min: 1, max: 13}

state:
  prizes: {title: Prizes to come, type: list of number, start: 1..cards}
  prize_on_offer: {title: Prize on offer, type: number}
  hand: {title: Cards in hand, type: list of number, per: player, start: 1..cards}
  last_bid: {title: Last bid, type: number, per: player}

values:
  highest_bidders: players with highest it.last_bid

phases:
  setup: nothing
  play: while prizes is not empty do auction
  auction: |
    turn_up_prize
    for each player at once do place_bid
    award_prize

actions:
  place_bid: |
    choose bid from my hand asking "What do you bid for the prize of {prize_on_offer}?"
    set my hand to my hand - [bid]
    set my last_bid to bid

procedures:
  turn_up_prize: |
    roll prize from prizes
    set prizes to prizes - [prize]
    set prize_on_offer to prize
    say "The prize is {prize}"
  award_prize: |
    if count(highest_bidders) is 1
      as first(highest_bidders) do gain prize_on_offer points for "prizes"
    else
      say "The bids are level, so the prize is discarded"

invariants:
  a_card_for_every_prize: count(my hand) >= count(prizes)
