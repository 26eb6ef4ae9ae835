# The building circle. A player builds by whole steps, so no tower is ever unfinished; the plot follows from the count.
format: 1

zones:
  towers: {title: Towers, about: A tower goes by its base., of: section, per: player, look: {show: stack}}
  storeys: {title: Built on it, about: All of a tower above its base., of: section, per: section, look: {sort: shape}}

state:
  built: {title: Sections built in this action, type: number, reset: build, look: {hidden: true}}

values:
  middle_shapes: {type: list of shape, is: [trunk, window]}
  points_per_section: 1
  unbuilt(shape): my screen where it.shape is shape
  sections_of(tower as section): storeys[tower] + [tower]
  built_sections: flatten(sections_of(tower) for tower in my towers)
  height(tower as section): 1 + count(storeys[tower])
  all_towers: flatten(p.towers for p in players)
  plot_for(sections as number):
    about: The plot of that size or, if it is taken, the next higher one that is free.
    is: first(free_spaces(building_circle) where it.size >= sections sorted by it.size)

choices:
  building:
    phrase: build
    ask: What do you build?
    options:
      new_tower: {title: A new tower of a base and a turret, do: start_tower}
      insertion: {title: A trunk or window in one of your towers, do: insert_section}

actions:
  build:
    phrase: build, and pay for a plot
    do: |
      building
      may repeat building
      occupy(plot_for(built))
      gain built * points_per_section points for "building"

  start_tower:
    phrase: start a tower
    do: |
      choose tower from unbuilt(base) asking "Which base does the tower stand on?"
      choose section from unbuilt(turret) where it.colour is tower.colour asking "Which turret crowns it?"
      make_room(2)
      move tower to my towers
      move section to storeys[tower]

  insert_section:
    phrase: add a trunk or a window to a tower
    do: |
      choose section from my screen where it.shape in middle_shapes asking "Which section do you insert?"
      choose tower from my towers where it.colour is section.colour asking "In which tower?"
      make_room(1)
      move section to storeys[tower]

  make_room(sections as number):
    about: Counts the sections of one step. The step is possible only if the player could stop after it.
    do: |
      add sections to built
      let plot = plot_for(built)
      require plot is not none because "no plot for {built} sections is free"
      require can occupy(plot) because "you can't pay for a plot for {built} sections"

invariants:
  towers_stand_on_bases: all(tower.shape is base for tower in my towers)
  towers_have_one_base: count(built_sections where it.shape is base) is count(my towers)
  towers_have_one_turret: all(count(storeys[tower] where it.shape is turret) is 1 for tower in my towers)
  towers_have_one_colour: all(count(distinct(s.colour for s in sections_of(tower))) is 1 for tower in my towers)
