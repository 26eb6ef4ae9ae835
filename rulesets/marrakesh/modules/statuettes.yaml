format: 1
module: statuettes
game: marrakesh
version: 1.0
title: Statuettes
about: A sixth stack of luxury goods, whose figures pay a bonus in pairs.

enums:
  stall: [statuettes]

kinds:
  figure:
    fields:
      partner: figure
      pair_picks: number
  luxury:
    fields:
      figure: {type: figure, default: none}

components:
  figure:
    guard: {partner: gateway, pair_picks: 5}
    gateway: {partner: guard, pair_picks: 5}
    woman: {partner: palm, pair_picks: 4}
    palm: {partner: woman, pair_picks: 4}
    man: {partner: camel, pair_picks: 3}
    camel: {partner: man, pair_picks: 3}

  luxury:
    guard_1:
      figure: guard
      price: 2 purple and 1 yellow and 1 orange
      reward: gain 7 points and 1 date for "statuettes"
      text: &statuette >
        A {this.figure} statuette: {reward}. As soon as you also have an unpaired {this.figure.partner} statuette, pair
        them, and gain any {this.figure.pair_picks} resources or points.
    guard_2:
      figure: guard
      price: 2 yellow and 1 purple and 1 orange
      reward: gain 7 points and 1 date for "statuettes"
      text: *statuette
    gateway_1:
      figure: gateway
      price: 2 orange and 1 purple and 1 yellow
      reward: gain 7 points and 1 date for "statuettes"
      text: *statuette
    gateway_2:
      figure: gateway
      price: 2 purple and 2 yellow
      reward: gain 7 points and 1 date for "statuettes"
      text: *statuette
    woman_1:
      figure: woman
      price: 1 purple and 1 yellow and 1 orange
      reward: gain 5 points and 1 date for "statuettes"
      text: *statuette
    woman_2:
      figure: woman
      price: 2 orange and 1 yellow
      reward: gain 5 points and 1 date for "statuettes"
      text: *statuette
    palm_1:
      figure: palm
      price: 2 purple and 1 orange
      reward: gain 5 points and 1 date for "statuettes"
      text: *statuette
    palm_2:
      figure: palm
      price: 2 yellow and 1 purple
      reward: gain 5 points and 1 date for "statuettes"
      text: *statuette
    man_1:
      figure: man
      price: 1 purple and 1 yellow
      reward: gain 3 points and 1 date for "statuettes"
      text: *statuette
    man_2:
      figure: man
      price: 1 yellow and 1 orange
      reward: gain 3 points and 1 date for "statuettes"
      text: *statuette
    camel_1:
      figure: camel
      price: 1 purple and 1 orange
      reward: gain 3 points and 1 date for "statuettes"
      text: *statuette
    camel_2:
      figure: camel
      price: 2 orange
      reward: gain 3 points and 1 date for "statuettes"
      text: *statuette

assumed:
  components.luxury.*.figure: The twelve tiles are taken to be two of each figure.
  components.luxury.*.price: Printed only on the tiles.

reading:
  components.luxury: Statuettes count as luxury goods, though of none of the five kinds.

values:
  statuettes_of(figure):
    phrase: the number of your {figure} statuettes
    is: count(my luxuries where it.figure is figure)

rules:
  own_stack:
    rule: modify regular_stalls subtract [statuettes]
    reading: The statuettes' stack neither gives nor takes refills.
  kept_apart: modify regular_luxuries keep it.figure is none
  stack_statuettes: |
    before set_up_stalls
      move every luxury where it.figure is not none to luxury_pile[statuettes]
      shuffle luxury_pile[statuettes]
  complete_pair:
    reading: A tile belongs to one pair only.
    rule: |
      after take_luxury when luxury.figure is not none
        let figure = luxury.figure
        if statuettes_of(figure) <= statuettes_of(figure.partner) then repeat figure.pair_picks times pair_bonus

choices:
  pair_bonus:
    phrase: take a bonus for the pair
    ask: What do you take for the pair?
    options:
      resource: {title: Any resource, do: gain any 1 of resource}
      point: {title: 1 point, do: gain 1 point for "statuettes"}
