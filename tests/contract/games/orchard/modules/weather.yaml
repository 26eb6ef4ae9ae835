format: 1
module: weather
game: orchard

# weather: chance after every turn
state:
  storms: {type: number, per: player}
rules:
  weather: |
    after turn
      with chance 1 in 4
        add 1 to my storms
        say "Storm number {my storms} for {me}"
        try pay 1 apple else lose 1 point for "storms"
