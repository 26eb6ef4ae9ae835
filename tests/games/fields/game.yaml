# Tile laying: each tile goes next to the layout, by a tile of its terrain if it can. Regions score by their size.
format: 1
game: fields
players: {min: 2, max: 3}

enums:
  terrain: [wheat, forest, lake]

kinds:
  plot: {board: {grid: square, grows: 6}}
  tile: {fields: {terrain: terrain}}

components:
  tile:
    "{terrain}_tile": {for_each: [terrain], copies: 6}

zones:
  stack: {of: tile, visible: nobody, ordered: true}
  laid: {of: tile, per: plot}

state:
  layout: list of plot
  farmer: {type: player, per: plot}

values:
  terrain_at(plot): first(laid[plot]).terrain
  land(terrain): layout where terrain_at(it) is terrain
  places_for(terrain): if neighbours(land(terrain)) - layout is empty then neighbours(layout) else neighbours(land(terrain)) - layout
  region_at(plot): reach(plot, land(terrain_at(plot)))

phases:
  setup: |
    move every tile to stack, shuffle stack
    deal 1 from stack to laid[centre]
    set layout to [centre]
  play: |
    while stack is not empty
      for each player do if stack is not empty then turn
    for each terrain do for each region in regions(land(terrain)) do harvest(region)

procedures:
  turn: |
    let tile = top(stack)
    reveal tile
    choose plot from places_for(tile.terrain)
    move tile to laid[plot]
    add [plot] to layout
    if all(farmer[it] is none for it in region_at(plot)) then may "farm" set farmer[plot] to me

  harvest(region as list of plot): |
    for each player where any(farmer[plot] is it for plot in region)
      gain count(region) points for "regions"
