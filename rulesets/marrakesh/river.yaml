# The river: fishermen, rapids and the jetty.
format: 1

kinds:
  rapid:
    caption: "{bonus}"
    fields:
      space: {type: number, about: The first space beyond it.}
      bonus: {type: effect, phrase: "take the bonus of {rapid} afresh"}

components:
  rapid:
    1: {space: 2, bonus: gain 1 point for "rapids"}
    2: {space: 5, bonus: gain any 1 of resource}
    3: {space: 8, bonus: gain any 1 of goods}
    4: {space: 12, bonus: gain 3 points for "rapids"}

assumed:
  components.rapid.*.space: Printed only on the board.
  components.rapid.1.bonus: The order of the bonuses is known only for the second rapid.
  components.rapid.3.bonus: The order of the bonuses is known only for the second rapid.
  components.rapid.4.bonus: The order of the bonuses is known only for the second rapid.

tables:
  berth_points:
    about: By order of arrival at the jetty.
    by: number
    type: number
    rows: [5, 4, 3, 2]
    default: 0
    assumed: {rows: Printed only on the board.}

state:
  fisherman: {type: number, per: player, title: River space, look: {show: track, to: jetty, marks: rapid.space}}
  river_start:
    type: number
    per: player
    about: Where the fisherman begins the next season.
    look: {hidden: true}
    phrase: your fisherman's start for next season
  river_clock:
    type: number
    about: "Counts all fishermen's steps, to tell who reached a space first."
    look: {hidden: true}
  arrived: {type: number, per: player, look: {hidden: true}}

values:
  jetty: {is: 15, assumed: Printed only on the board., phrase: the jetty}
  crocodile: {is: 5, assumed: Printed only on the board., phrase: the crocodile}
  jetty_step_points: {is: 1, phrase: the points for each of your steps past the jetty}
  river_step_price: 1 water
  fishing_steps: {is: my turquoise, phrase: the steps of your river action}
  rapids_passed: {is: every rapid where it.space <= my fisherman, phrase: the rapids that you have passed}
  fishermen:
    about: Those who have left the start, the leader first.
    is: players where it.fisherman > 0 sorted by it.arrived sorted by it.fisherman descending
    reading: A fisherman on the start wins no prize.

procedures:
  sail(steps as number):
    phrase: move {steps} step(s) along the river
    reading: No steps are no move, so none can be bought.
    do: |
      if steps > 0
        repeat steps times river_step
        say "{me} is on river space {my fisherman}"
        may repeat buy_river_step

  river_step:
    phrase: move 1 step along the river
    do: |
      if my fisherman is jetty
        gain jetty_step_points points for "steps past the jetty"
      else
        land_on(my fisherman + 1)
        for each rapid where it.space is my fisherman do cross_rapid(rapid)
        if my fisherman is jetty
          gain berth_points[count(players where it.fisherman is jetty)] points for "berths"

  land_on(spot as number): |
    set my fisherman to spot
    add 1 to river_clock
    set my arrived to river_clock

  cross_rapid(rapid):
    phrase: cross {rapid}
    do: say "{me} passes {rapid}"

  river_bonus:
    phrase: take one passed rapid's bonus at the end of a round
    do: |
      try
        choose rapid from rapids_passed asking "Take the bonus of which rapid?"
        take_rapid_bonus(rapid)

  take_rapid_bonus(rapid): {do: rapid.bonus, phrase: "take the bonus of {rapid}"}

  take_all_rapid_bonuses:
    phrase: take the bonus of every rapid that you have passed
    do: for each rapid in rapids_passed do take_rapid_bonus(rapid)

  return_to_start:
    reading: After the last season the fishermen stay where they are.
    do: |
      land_on(my river_start)
      set my river_start to 0

actions:
  buy_river_step:
    title: Pay water for another river step
    do: pay river_step_price, river_step
