# A small game with a bit of everything that a table must handle: secrets, chance, prices, hooks and picks at once.
format: 1
game: vault
title: Vault
players: {min: 2, max: 3}

kinds:
  money: {counted: true}
  card: {}
  charm:
    fields:
      price: cost

components:
  money: [coin]
  card: [aardvark, bittern, caracal, dugong, echidna, fossa, gharial, hoatzin, ibex, jerboa]
  charm:
    lamp: {price: 2 coins, rules: modify wage add 2}
    crown: {price: 50 coins}

zones:
  deck: {of: card, visible: nobody, ordered: true}
  hand: {of: card, per: player, visible: owner}
  shop: {of: charm}
  worn: {of: charm, per: player, active: true}

state:
  guess: {type: number, per: player}

values:
  wage: 1

phases:
  setup: |
    move every card to deck
    shuffle deck
    move every charm to shop
    for each player do deal 2 from deck to my hand
  play: |
    say "Day"
    repeat 4 times for each player do turn
    say "Night"
    for each player at once
      choose wish from 71..73
      set my guess to wish
    for each player do gain my coins points for "savings"

choices:
  turn:
    ask: What do you do?
    options:
      work: gain wage coins
      dig: draw 1 from deck to my hand
      buy: |
        choose charm from shop asking "Which charm?"
        pay charm.price
        move charm to my worn
