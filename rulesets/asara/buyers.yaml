# Buyer cards, and the colour rule for placing them.
format: 1

enums:
  # The colours of the cards, which have nothing to do with those of the towers.
  suit: [blue, yellow, purple, green, orange]

kinds:
  buyer:
    title: Buyer card
    fields:
      suit: suit
    look: {shape: card}

components:
  buyer:
    "{suit}":
      for_each: [suit]
      copies: 9
      assumed: The 45 cards are split evenly over these five colours.

zones:
  deck: {title: Deck, of: buyer, visible: nobody, ordered: true}
  hand: {title: Hand, of: buyer, per: player, visible: owner, look: {order: -1}}
  open_buyers: {title: Buyers face up, of: buyer, per: area, look: {group: "{area}", order: 2}}
  hidden_buyers: {title: Buyers face down, of: buyer, per: area, visible: nobody, look: {group: "{area}", order: 2}}

tables:
  hand_size: {by: player_count, type: number, rows: {2: 9, 3: 8, 4: 7}}

values:
  has_buyers: my hand is not empty
  cards_instead_of_matching: 2
  matches(buyer, area):
    about: Any card matches an area that has none face up yet.
    is: all(other.suit is buyer.suit for other in open_buyers[area])

choices:
  follow_colour(area):
    phrase: place a buyer face up in the area's colour, or two face down
    ask: How do you place your buyer?
    options:
      one_card:
        title: One card face up, in the area's colour if it has one
        do: place_face_up(area)
      two_cards:
        title: Any two cards face down
        do: |
          require open_buyers[area] is not empty because "the first card in an area lies face up"
          repeat cards_instead_of_matching times place_face_down(area)
        reading: A pair can't open an empty area.

actions:
  place_face_up(area):
    phrase: place a buyer face up
    do: |
      choose buyer from my hand where matches(it, area) asking "Which card do you place face up?"
      move buyer to open_buyers[area]

  place_face_down(area):
    phrase: place a buyer face down
    do: |
      choose buyer from my hand asking "Which card do you place face down?"
      move buyer to hidden_buyers[area]

procedures:
  deal_buyers: |
    move every buyer to deck
    shuffle deck
    for each player do deal hand_size[player_count] from deck to my hand

invariants:
  one_colour_in_an_area: all(count(distinct(b.suit for b in open_buyers[area])) <= 1 for area in every area)
