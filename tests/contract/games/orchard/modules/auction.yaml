format: 1
module: auction
game: orchard

# auction: sealed bids for the first turn
state:
  bid: {type: number, per: player}
rules:
  auction: |
    before play
      for each player at once
        choose offer from 0..3 asking "How many points for going first?"
        set my bid to offer
      set start_player to first(players with highest it.bid)
      as start_player do lose my bid points for "the auction"
