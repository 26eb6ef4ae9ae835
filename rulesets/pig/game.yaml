format: 1
game: pig
title: Pig
about: Roll a die as often as you dare. A 1 loses what you rolled in this turn. The first to bank 100 points wins.
players: 2

options:
  goal: {title: Points to win, default: 100, min: 2, max: 100}

state:
  at_stake: {title: Rolled in this turn, type: number, reset: turn}
  turn_is_over: {type: flag, reset: turn, look: {hidden: true}}

phases:
  play: while true do for each player do turn

procedures:
  turn: |
    throw
    while not turn_is_over do either "roll" throw or "hold" bank

  throw: |
    roll pips from 1..6
    if pips is 1 then set turn_is_over to true else add pips to at_stake

  bank: |
    gain at_stake points for "banked"
    set turn_is_over to true
    if my points >= goal then end game
