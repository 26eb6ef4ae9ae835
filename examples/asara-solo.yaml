format: 1
module: asara-solo
game: asara
title: The court architect
about: Play alone against the architect, who shops by a deck of plans. The plan for the architect's next turn lies open.

patch:
  players.max: 2

kinds:
  plan:
    fields: {markets: list of area}
    look: {shape: card}

components:
  plan:
    foundations: {copies: 2, markets: [base_market, turret_market]}
    crowns: {copies: 2, markets: [turret_market, base_market]}
    walls: {markets: [trunk_market, window_market]}
    views: {markets: [window_market, trunk_market]}

zones:
  plans: {of: plan, visible: nobody, ordered: true}
  next_plan: {title: The architect's plan, of: plan}

values:
  thrift: {is: 8, about: "With less money than this, the architect goes to the bank."}
  must_build: count(my hand) <= 2 or count(my screen) >= 4
  fit(section): count((my screen + my towers) where it.colour is section.colour and it.shape is not section.shape)

automata:
  architect:
    title: The architect
    prefers:
      area: |
        (if must_build then [building_circle] else empty) + (if my asari < thrift then [bank] else empty)
        + top(next_plan).markets + [bank]
      section: value sorted by [fit(it), number(it.gilded), total(it.price)] descending
      space: value sorted by total(it.fee)
      building: [new_tower, insertion]

procedures:
  turn_up_a_plan: |
    remove next_plan
    if plans is empty then move every plan to plans, shuffle plans
    draw 1 from plans to next_plan

rules:
  first_plan: after setup do turn_up_a_plan
  new_plan: after turn when me is architect do turn_up_a_plan
