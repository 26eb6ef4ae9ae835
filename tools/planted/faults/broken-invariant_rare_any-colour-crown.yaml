format: 1
module: broken-invariant_rare_any-colour-crown
game: asara
about: A gilded white window is said to fit any tower, though a tower must have one colour.
patch:
  actions.insert_section: |
    choose section from my screen where it.shape in middle_shapes
    choose tower from my towers where it.colour is section.colour or section is gilded_white_window
    make_room(1)
    move section to storeys[tower]
