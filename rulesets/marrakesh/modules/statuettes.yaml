format: 1
module: statuettes
game: marrakesh
title: Statuettes
about: A sixth stack of luxury goods, whose figures pay a bonus in pairs.

enums:
  stall: [statuettes]

kinds:
  figure:
    fields:
      partner: figure
      worth: {type: number, about: Points for each tile.}
      pair_picks: number
  luxury:
    fields:
      figure: {type: figure, default: none}

components:
  figure:
    guard: {partner: gateway, worth: 7, pair_picks: 5}
    gateway: {partner: guard, worth: 7, pair_picks: 5}
    woman: {partner: palm, worth: 5, pair_picks: 4}
    palm: {partner: woman, worth: 5, pair_picks: 4}
    man: {partner: camel, worth: 3, pair_picks: 3}
    camel: {partner: man, worth: 3, pair_picks: 3}

  luxury:
    guard_1: {figure: guard, price: 2 purple and 1 yellow and 1 orange, reward: unveil(guard)}
    guard_2: {figure: guard, price: 2 yellow and 1 purple and 1 orange, reward: unveil(guard)}
    gateway_1: {figure: gateway, price: 2 orange and 1 purple and 1 yellow, reward: unveil(gateway)}
    gateway_2: {figure: gateway, price: 2 purple and 2 yellow, reward: unveil(gateway)}
    woman_1: {figure: woman, price: 1 purple and 1 yellow and 1 orange, reward: unveil(woman)}
    woman_2: {figure: woman, price: 2 orange and 1 yellow, reward: unveil(woman)}
    palm_1: {figure: palm, price: 2 purple and 1 orange, reward: unveil(palm)}
    palm_2: {figure: palm, price: 2 yellow and 1 purple, reward: unveil(palm)}
    man_1: {figure: man, price: 1 purple and 1 yellow, reward: unveil(man)}
    man_2: {figure: man, price: 1 yellow and 1 orange, reward: unveil(man)}
    camel_1: {figure: camel, price: 1 purple and 1 orange, reward: unveil(camel)}
    camel_2: {figure: camel, price: 2 orange, reward: unveil(camel)}

assumed:
  components.luxury.*.figure: The twelve tiles are taken to be two of each figure.
  components.luxury.*.price: Printed only on the tiles.

values:
  statuettes_of(figure): count(my luxuries where it.figure is figure)

rules:
  own_stack:
    rule: modify regular_stalls subtract [statuettes]
    reading: The statuettes' stack neither gives nor takes refills.
  kept_apart: modify regular_luxuries keep it.figure is none
  stack_statuettes: |
    before set_up_stalls
      move every luxury where it.figure is not none to luxury_pile[statuettes]
      shuffle luxury_pile[statuettes]

procedures:
  unveil(figure):
    reading: A tile belongs to one pair only.
    do: |
      gain figure.worth points and 1 date for "statuettes"
      if statuettes_of(figure) <= statuettes_of(figure.partner) then repeat figure.pair_picks times pair_bonus

choices:
  pair_bonus:
    ask: What do you take for the pair?
    options:
      resource: {title: Any resource, do: gain any 1 of resource}
      point: {title: 1 point, do: gain 1 point for "statuettes"}
