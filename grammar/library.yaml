# What every game starts with. A game's own declaration of one of these names replaces it.
format: 1

kinds:
  score: {counted: true}

components:
  score: [points]

state:
  start_player:
    type: player
    start: player1
    about: Who goes first.

values:
  players:
    is: rotate(every player, start_player)
    about: The players in turn order.

  ranking:
    is: [my points]
    type: list of number
    about: The players with the highest ranking win. Later numbers break ties.

  winners: every player with highest it.ranking

  majority_share(own as list of number, field as list of list of number, first as number, second as number):
    about: >
      What the entrant with the key `own` gets among all the keys in `field`. A tie for first place shares both awards
      and leaves no second place; a tie for second shares the second award. Shares are rounded up.
    is: |
      if count(field where it > own) is 0 then
        (if count(field where it is own) <= 1 then first else (first + second) / count(field where it is own) rounded up)
      else if count(field where it > own) is 1 then second / max(1, count(field where it is own)) rounded up
      else 0

phases:
  setup: nothing
