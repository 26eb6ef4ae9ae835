# The staircases of the mosque and the palace, and the lines between them.
format: 1

enums:
  staircase: [mosque, palace]

kinds:
  segment:
    fields:
      first_step: number
      palace_dinars: number
      mosque_points: number
  line_bonus:
    fields:
      keshi: {type: keshi, default: none, about: "The colour, if the bonus is one keshi."}
      take(line_dinars as number, line_points as number): effect

components:
  segment:
    1: {first_step: 0, palace_dinars: 0, mosque_points: 0}
    2: {first_step: 3, palace_dinars: 1, mosque_points: 1}
    3: {first_step: 7, palace_dinars: 2, mosque_points: 3}
    4: {first_step: 11, palace_dinars: 3, mosque_points: 5}
    5: {first_step: 15, palace_dinars: 4, mosque_points: 7}

  line_bonus:
    palace_dinars: {title: The palace's dinars, take: gain line_dinars dinars}
    mosque_points: {title: The mosque's points, take: gain line_points points for "line bonuses"}
    river_step: {title: 1 river step, take: sail(1)}
    date: {title: 1 date, take: gain 1 date, look: {shape: triangle, colour: brown}}
    water: {title: 1 water, take: gain 1 water, look: {shape: drop, colour: blue}}
    "{keshi}":
      for_each: [keshi]
      take: gain 1 this.keshi
      look: {shape: hexagon}
    any_keshi: {title: Any keshi, take: gain any 1 of keshi}
    two_alike:
      title: Any 2 keshis of one colour
      take: deploy_alike(2, every keshi)

tables:
  line_items:
    title: Line bonuses
    about: By the palace pawn's segment, then the mosque pawn's.
    look: {group: stairs, at: [segment_on(palace), segment_on(mosque)], heads: [palace_dinars, mosque_points]}
    by: [segment, segment]
    type: list of line_bonus
    rows:
      1:
        1: []
        2: [river_step]
        3: [date, beige]
        4: [water, pink, purple]
        5: [brown, white, orange]
      2:
        1: [river_step]
        2: [water, black]
        3: [red, green]
        4: [turquoise, grey, yellow]
        5: [pink, beige, any_keshi]
      3:
        1: [water, grey]
        2: [date, turquoise]
        3: [brown, purple]
        4: [white, orange, red]
        5: [any_keshi]
      4:
        1: [date, green, orange]
        2: [black, beige, purple]
        3: [pink, brown, yellow]
        4: [any_keshi]
        5: [two_alike]
      5:
        1: [red, black, yellow]
        2: [grey, green, any_keshi]
        3: [any_keshi]
        4: [two_alike]
        5: [two_alike]
    assumed:
      rows.1.*: Printed only on the board.
      rows.2.1: Printed only on the board.
      rows.2.2: Printed only on the board.
      rows.2.5: Printed only on the board.
      rows.3.*: Printed only on the board.
      rows.4.*: Printed only on the board.
      rows.5.*: Printed only on the board.

assumed:
  components.segment.2.first_step: Printed only on the board.
  components.segment.3.first_step: Printed only on the board.
  components.segment.5.first_step: Printed only on the board.
  components.segment.*.palace_dinars: Printed only on the board.
  components.segment.*.mosque_points: Printed only on the board.

state:
  stair:
    phrase: your step on the {staircase} stairs
    type: number
    per: [player, staircase]
    about: The step that the pawn stands on.
    look: {show: stairs, to: top_step, marks: segment.first_step}

values:
  top_step: {is: last(every segment).first_step, phrase: the top step}
  segment_on(staircase):
    phrase: your {staircase} segment
    is: last(every segment where it.first_step <= my stair[staircase])
  thresholds_crossed:
    phrase: the number of thresholds that you have crossed
    is: sum(position(segment_on(staircase), every segment) - 1 for staircase in every staircase)
  threshold_dinars: 1
  line_picks: {is: 1, phrase: the number of different line bonuses that you take at a threshold}
  top_step_points(staircase): {is: 1, phrase: "the points for each of your steps past the top of the {staircase}"}
  step_currencies:
    is: empty
    type: list of resource
    about: "What further steps can be bought with, at 1 each."
    phrase: what can buy you further stair steps after a climb, at 1 a step
  line_bonuses(palace_side as segment, mosque_side as segment):
    type: list of line_bonus
    is: |
      (if palace_side.palace_dinars > 0 then [palace_dinars] else empty)
      + (if mosque_side.mosque_points > 0 then [mosque_points] else empty)
      + line_items[palace_side, mosque_side]

procedures:
  climb(staircase, steps as number):
    phrase: climb {steps} step(s) in the {staircase}
    reading: No steps are no move, so none can be added or bought. Bought steps come last.
    do: |
      if steps > 0
        walk_up(staircase, steps)
        say "{me} is on step {my stair[staircase]} of the {staircase}"
        may repeat buy_step(staircase)

  climb_either(steps as number):
    phrase: climb {steps} step(s) on one staircase
    do: |
      choose staircase asking "Climb which staircase?"
      climb(staircase, steps)

  climb_both(steps as number):
    phrase: climb {steps} step(s) on each staircase
    do: |
      choose staircase asking "Climb which staircase first?"
      climb(staircase, steps)
      for each other in every staircase where it is not staircase do climb(other, steps)

  walk_up(staircase, steps as number):
    phrase: climb {staircase}
    reading: A pawn moves a step at a time, and each bonus on the way is carried out in full before the next step.
    do: repeat steps times stair_step(staircase)

  stair_step(staircase):
    phrase: climb one more step on {staircase}
    do: |
      if my stair[staircase] is top_step
        gain top_step_points(staircase) points for "steps past the top"
      else
        add 1 to my stair[staircase]
        if my stair[staircase] is segment_on(staircase).first_step then cross_threshold(staircase)

  cross_threshold(staircase):
    phrase: cross a threshold
    do: |
      gain threshold_dinars dinars
      take_line(segment_on(palace), segment_on(mosque), line_picks)

  take_line(palace_side as segment, mosque_side as segment, how_many as number):
    phrase: take the bonuses of the line between your two pawns
    do: |
      let bonuses = line_bonuses(palace_side, mosque_side)
      pick_bonuses(bonuses, how_many, palace_side.palace_dinars, mosque_side.mosque_points)

  pick_bonuses(bonuses as list of line_bonus, how_many as number, line_dinars as number, line_points as number):
    reading: A player who may take as many bonuses as the line has, or more, takes them all in the printed order.
    do: |
      let offered = bonuses where it.keshi is none or has_room(it.keshi)
      if how_many >= count(offered)
        for each bonus in offered do bonus.take(line_dinars, line_points)
      else if how_many > 0
        choose bonus from offered asking "Which bonus? This line has {line_dinars} dinars, {line_points} points"
        bonus.take(line_dinars, line_points)
        pick_bonuses(offered - [bonus], how_many - 1, line_dinars, line_points)

actions:
  buy_step(staircase):
    title: Pay for another step
    do: pay any 1 of step_currencies, stair_step(staircase)
