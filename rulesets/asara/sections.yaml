# Tower sections, and the two ways to buy them.
format: 1

enums:
  shape:
    members: [base, trunk, window, turret]
    look:
      shape: {base: plinth, trunk: square, window: arch, turret: dome}

kinds:
  colour:
    fields:
      price: cost
  section:
    title: Tower section
    fields:
      colour: colour
      shape: shape
      gilded: {type: flag, default: false}
      price: {type: cost, default: this.colour.price}

components:
  colour:
    brown: {price: 3 asari, assumed: {price: Printed only on the board.}}
    green: {price: 4 asari, assumed: {price: Printed only on the board.}}
    red: {price: 5 asari, assumed: {price: Printed only on the board.}}
    black: {price: 6 asari}
    white: {price: 8 asari}

  section:
    "{colour}_base":
      for_each: [colour]
      shape: base
      copies: 3
      assumed: {copies: "20 bases with the gilded ones, split evenly over the colours."}
    "{colour}_trunk":
      for_each: [colour]
      shape: trunk
      copies: 3
      assumed: {copies: "20 trunks with the gilded ones, split evenly over the colours."}
    "{colour}_window":
      for_each: [colour]
      shape: window
      copies: 4
      assumed: {copies: "25 windows with the gilded ones, split evenly over the colours."}
    "{colour}_turret":
      for_each: [colour]
      shape: turret
      copies: 3
      assumed: {copies: "20 turrets with the gilded ones, split evenly over the colours."}
    "gilded_{colour}_{shape}":
      for_each: [colour, shape]
      gilded: true
      copies: 1
      assumed: {copies: One section of each colour and shape is gilded.}
      look: {icon: ★}

zones:
  pile: {title: Pile, of: section, per: shape, visible: nobody, ordered: true, look: {group: "{shape}_market"}}
  display: {title: On display, of: section, per: shape, look: {group: "{shape}_market", sort: colour, order: -1}}
  screen: {title: Behind the screen, of: section, per: player, visible: owner, look: {sort: colour}}

values:
  display_size:
    is: 9
    assumed: The room in a market shows only on the board.

actions:
  shop(shape):
    phrase: buy a {shape} on display
    do: |
      choose section from display[shape] asking "Which {shape} do you buy?"
      buy(section)

  spy:
    title: Look through a pile
    do: |
      choose shape where pile[shape] is not empty asking "Which pile do you look through?"
      look at pile[shape]
      may
        choose section from pile[shape] asking "Which {shape} do you buy, if any?"
        buy(section)
      shuffle pile[shape]
    reading: Spies can't be sent to an empty pile.

  buy(section):
    phrase: buy {section}
    do: |
      pay section.price
      reveal section
      move section to my screen

procedures:
  stack_sections: |
    for each section do move section to pile[section.shape]
    for each shape do shuffle pile[shape]

  fill_displays: |
    for each shape
      draw display_size - count(display[shape]) from pile[shape] to display[shape]

invariants:
  displays_fit: all(count(display[shape]) <= display_size for shape in every shape)
