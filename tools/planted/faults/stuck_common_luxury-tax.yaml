format: 1
module: stuck_common_luxury-tax
game: marrakesh
about: A tax at each season's end has the player show a luxury good, and forgets those who have none.
extend:
  procedures.provide: [show_wealth]
procedures:
  show_wealth: |
    choose luxury from my luxuries asking "Show which luxury good?"
    gain 1 point for "wealth"
