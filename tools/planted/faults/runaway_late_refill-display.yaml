format: 1
module: runaway_late_refill-display
game: asara
about: The displays are refilled a section at a time until they are full, which they can't be once a pile has run out.
patch:
  procedures.fill_displays: |
    for each shape
      while count(display[shape]) < display_size do draw 1 from pile[shape] to display[shape]
