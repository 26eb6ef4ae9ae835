format: 1
game: kuhn-poker
title: Kuhn poker
about: Poker with three cards, one each, and a single bet. Points are the chips won or lost.
players: 2

kinds:
  card:
    fields:
      rank: number

components:
  card:
    jack: {rank: 1}
    queen: {rank: 2}
    king: {rank: 3}

zones:
  deck: {of: card, visible: nobody, ordered: true}
  hand: {of: card, per: player, visible: owner}

state:
  stake: {title: Chips in the pot, type: number, per: player}

values:
  ante: 1
  bet_size: 1
  pot: sum(p.stake for p in players)
  strength: max(card.rank for card in my hand)
  contenders:
    about: Whoever has put in less than the other has folded.
    is: players with highest it.stake

phases:
  setup: |
    move every card to deck
    shuffle deck
    for each player
      put_in(ante)
      deal 1 from deck to my hand
  play: |
    for each player do turn
    # A player who passed before the other bet must now answer it.
    if player1.stake < player2.stake then as player1 do turn
    if count(contenders) > 1 then showdown
    as first(contenders with highest it.strength) do take_pot
  showdown: |
    say "Showdown"
    for each player do reveal my hand

choices:
  turn:
    ask: Do you pass or bet?
    options:
      pass: {title: Pass (fold if there is a bet), do: nothing}
      bet: {title: Bet (call if there is a bet), do: put_in(bet_size)}

procedures:
  put_in(chips as number): |
    lose chips points
    add chips to my stake
  take_pot: |
    gain pot points for "the pot"
    for each player do set my stake to 0

invariants:
  no_chip_is_lost: sum(p.points for p in players) + pot is 0
