# Development cards, and the largest army.
format: 1

kinds:
  card:
    title: Development card
    fields:
      use: {type: effect, default: nothing}
      points: {type: number, default: 0, about: It counts while hidden. Its holder shows it to win.}
    look: {shape: card}

components:
  card:
    knight: {copies: 14, use: "award_largest_army, move_robber"}
    road_building: {copies: 2, use: repeat 2 times try lay_road}
    year_of_plenty: {copies: 2, use: gain any 2 of resource}
    monopoly: {copies: 2, use: take_all_of_one}
    victory_point: {copies: 5, points: 1}

zones:
  deck: {of: card, visible: nobody, ordered: true}
  new_cards: {title: Bought in this turn, of: card, per: player, visible: owner}
  cards: {title: Development cards, of: card, per: player, visible: owner}
  played: {of: card, per: player}

state:
  largest_army: player

values:
  card_price: 1 wool and 1 grain and 1 ore
  smallest_large_army: 3
  points_for_largest_army: 2
  knights: count(my played where it is knight)

actions:
  buy_card: |
    require deck is not empty because "the cards are sold out"
    pay card_price
    draw 1 from deck to my new_cards

  play_card:
    phrase: play a development card
    do: |
      once per turn
      choose card from my cards where it.points is 0 asking "Which development card do you play?"
      move card to my played
      card.use

procedures:
  take_all_of_one:
    phrase: name a resource, and take all of it from the other players
    do: |
      choose resource asking "Which resource must the others give you?"
      let monopolist = me
      for each player in rivals do try pay me[resource] resource to monopolist

  award_largest_army:
    phrase: see who has the largest army
    do: |
      if my knights >= smallest_large_army and (largest_army is none or my knights > largest_army.knights)
        if largest_army is not none then as largest_army do lose points_for_largest_army points for "largest army"
        set largest_army to me
        gain points_for_largest_army points for "largest army"
