format: 1
module: alms
game: marrakesh
version: 1.0
title: Alms
about: The exchange offices make way for a new pair of offers each round, paid in points or in kind.

kinds:
  alms:
    fields:
      late: {type: flag, about: The late tiles lie under the others., title: late tile}
      for_points: {type: action, title: "As your exchange, either"}
      in_kind: {type: action, default: require false because "this offer needs the gems", title: Or}

components:
  alms:
    01:
      late: false
      title: 2 points for 2 water / 1 date for 2 points
      for_points: pay 2 points, gain 2 water
      in_kind: pay 1 date, gain 2 points for "alms"
    02:
      late: false
      title: 2 points for 2 dates / 1 water for 2 points
      for_points: pay 2 points, gain 2 dates
      in_kind: pay 1 water, gain 2 points for "alms"
    03:
      late: false
      title: 3 points for 2 dates and 1 water / 1 dinar for 2 points
      for_points: pay 3 points, gain 2 dates and 1 water
      in_kind: pay 1 dinar, gain 2 points for "alms"
    04:
      late: false
      title: 3 points for 2 dinars and 1 date / 2 water for 3 points
      for_points: pay 3 points, gain 2 dinars and 1 date
      in_kind: pay 2 water, gain 3 points for "alms"
    05:
      late: false
      title: 4 points for 1 of each resource / 2 dates for 2 points and a stair step
      for_points: pay 4 points, gain one_of_each_resource
      in_kind: pay 2 dates, gain 2 points for "alms", climb_either(1)
    06:
      late: false
      title: 4 points for 2 dinars and 2 water / 2 dinars for 4 points
      for_points: pay 4 points, gain 2 dinars and 2 water
      in_kind: pay 2 dinars, gain 4 points for "alms"
    07:
      late: true
      title: 5 points for a keshi swap and 1 of each resource / 2 goods for 2 points and 2 dates
      for_points: pay 5 points, gain one_of_each_resource, may swap_keshis
      in_kind: pay any 2 of goods, gain 2 points and 2 dates for "alms"
    08:
      late: true
      title: 5 points for a step on each staircase and 1 of each resource / 2 goods for 2 points and 2 water
      for_points: pay 5 points, gain one_of_each_resource, climb_both(1)
      in_kind: pay any 2 of goods, gain 2 points and 2 water for "alms"
    09:
      late: true
      title: 8 points for a gate, 2 water and 1 date / 3 resources for 3 points and a goods keshi
      for_points: pay 8 points, gain 2 water and 1 date, donated_gate
      in_kind: pay any 3 of resource, gain 3 points for "alms", gain any 1 of goods
    10:
      late: true
      title: 8 points for a gate, 2 dinars and 1 water
      for_points: pay 8 points, gain 2 dinars and 1 water, donated_gate
    11:
      late: true
      title: 10 points for 3 dinars, 4 dates and 4 water
      for_points: pay 10 points, gain 3 dinars and 4 dates and 4 water
    12:
      late: true
      title: 12 points for 4 of each resource
      for_points: pay 12 points, gain one_of_each_resource * 4

assumed:
  components.alms.*.late: The tiles are taken to be numbered in the order in which the rulebook shows them.

zones:
  alms_box: {of: alms, visible: nobody, ordered: true, look: {hidden: true}}
  alms_pile: {of: alms, visible: nobody, ordered: true}
  current_alms: {of: alms, title: Alms in force}

rules:
  stack_alms: |
    instead of set_up_offices
      for each late in [false, true]
        move every alms where it.late is late to alms_box
        shuffle alms_box
        move alms_box to alms_pile
      next_alms
  no_offices: instead of open_office do nothing
  new_alms_each_round: after round do next_alms
  give_alms:
    rule: instead of exchange do once per souk_action, alms_offer(first(current_alms))
    reading: A scroll that allows several exchanges doesn't lift the limit of one offer per action.

procedures:
  next_alms:
    phrase: turn up the next alms tile
    do: |
      remove current_alms
      draw 1 from alms_pile to current_alms

actions:
  donated_gate:
    phrase: build a gate from workshop 0, which scores nothing, and deploy its keshi
    reading: The gate scores nothing, even on a matching space. Without such a gate or a guard, the offer is closed.
    do: |
      choose workshop from open_workshops where it.price is 0
      build_gate(workshop, 0, 0)
      open_new_gates(false)

choices:
  alms_offer(alms):
    phrase: take an offer of {alms}
    ask: Which offer of {alms}?
    options:
      for_points: {title: Pay points, when: alms is not none, do: alms.for_points}
      in_kind: {title: Pay in kind, when: alms is not none, do: alms.in_kind}

patch:
  choices.trade.options.exchange.title: Take an offer of the alms tile

invariants:
  alms_last_the_game: count(alms_pile) + count(current_alms) >= count(every alms) - rounds_played

with:
  gems:
    patch:
      components.alms.10.title: 8 points for a gate, 2 dinars and 1 water / 3 people for 2 gems
      components.alms.10.in_kind: release_people(3), search_gems(2)
      components.alms.11.title: 10 points for 3 dinars, 4 dates and 4 water / 3 goods for a gem
      components.alms.11.in_kind: pay any 3 of goods, search_gems(1)
      components.alms.12.title: 12 points for 4 of each resource / 5 goods for 2 gems
      components.alms.12.in_kind: pay any 5 of goods, search_gems(2)
    actions:
      release_people(how_many as number):
        phrase: return {how_many} keshis that a swap could take back
        reading: People are the keshis that a keshi swap could return.
        do: |
          require sum(keshi.returnable for keshi in every keshi) >= how_many because "too few keshis can leave"
          repeat how_many times release_one
    procedures:
      release_one:
        phrase: return a keshi
        do: |
          choose keshi where it.returnable > 0 asking "Return which keshi?"
          return_keshi(keshi)
      search_gems(how_many as number):
        phrase: take {how_many} gem(s) of your choice from the supply
        do: |
          repeat how_many times
            look at gem_supply
            try
              choose colour from every gem_colour where it in colours_among(gem_supply) asking "Take which colour of gem?"
              receive_gem(first(gem_supply where it.colour is colour))
          shuffle gem_supply
