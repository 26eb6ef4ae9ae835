format: 1
module: desert-towns
game: marrakesh
version: 1.0
title: Desert towns
about: The Sahara paths grow longer and end at towns, which are claimed with goods.

remove:
  - components.site.start_1
  - components.site.start_2

kinds:
  town:
    reading: A town is never an oasis, for any rule, and its caravan can't be returned.
    fields:
      score: {type: number, default: 0, title: Points at the end}
      effect:
        type: effect
        default: nothing
        about: Happens on claiming.
        phrase: "carry out {town}"
        title: When you claim it

components:
  site:
    left_4: {title: A desert town, behind: left_3, has_oasis: false, arrival: reach_town}
    right_4: {title: A desert town, behind: right_3, has_oasis: false, arrival: reach_town}

  town:
    01: {title: 2 per gate, score: 2 * count(my gates)}
    02: {title: 2 per luxury good, score: 2 * count(my luxuries)}
    03: {title: 2 per scroll, score: 2 * count(my scrolls)}
    04: {title: 1 per palace step, score: "my stair[palace]"}
    05: {title: 1 per mosque step, score: "my stair[mosque]"}
    06: {title: 1 per 3 keshis other than goods, score: keshis_among(every keshi - goods) / 3 rounded down}
    07: {title: 1 per river step, score: my fisherman}
    08:
      title: 2 per sector with 4 keshis or more
      score: 2 * count(scoring_sectors where keshis_in(it) + number(it in my vendors) >= 4)
      reading: The souk is left out.
    09: {title: Entertainers score their spectators, score: sum(audience(space) for space in my entertainers)}
    10: {title: Any scroll free, effect: take_free_scroll(scrolls_on_offer)}
    11: {title: Any luxury good free, effect: take_free_luxury(luxuries_on_offer)}
    12:
      title: Any gate free
      text: >
        You may build any gate free, score it, and deploy its keshi.
      effect: |
        may
          choose workshop from open_workshops asking "Take a gate from which workshop?"
          set town_workshop to workshop
          build_free_gate(false)
        set town_workshop to none

errata:
  components.town.12.effect: The gate of desert town 12 may be declined.

zones:
  town_pile: {of: town, visible: nobody, ordered: true}
  towns_on_offer: {of: town}
  reached_towns: {of: town, per: player}
  towns: {of: town, per: player, active: true, about: The claimed ones.}

state:
  town_workshop: {type: workshop, about: Where the gate of town 12 is being taken from., look: {hidden: true}}

values:
  towns_offered: {is: 2 * player_count - 1, about: "3, 5 or 7."}
  town_price: one_of_each_good
  town_arrival_points: 4

rules:
  lay_out_towns: |
    after set_up_sahara
      move every town to town_pile
      shuffle town_pile
      deal towns_offered from town_pile to towns_on_offer
  score_towns: after score_player do gain sum(town.score for town in my towns) points for "desert towns"
  town_gate: modify build_free_gate.workshop when town_workshop is not none keep it is town_workshop

procedures:
  reach_town:
    phrase: take a desert town on offer, and score for arriving
    reading: The caravan scores even when no town is left.
    do: |
      try choose town from towns_on_offer asking "Which desert town?", move town to my reached_towns
      gain town_arrival_points points for "desert towns"

choices:
  claim:
    options:
      town:
        title: Claim a desert town
        do: |
          choose town from my reached_towns asking "Claim which town?"
          pay town_price
          move town to my towns
          town.effect

invariants:
  towns_conserved: not any(in_box(town) for town in every town)
