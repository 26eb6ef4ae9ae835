# The 72 scrolls. An `effect` happens once, when the scroll is taken; `rules` hold for as long as it is owned.
format: 1

kinds:
  scroll:
    fields:
      tier: tier
      effect: {type: effect, default: nothing, phrase: "carry out {scroll}", title: At once}

components:
  scroll:
    01: {tier: grey, title: A fish, effect: gain 1 turquoise}
    02: {tier: grey, title: A date picker, effect: gain 1 green}
    03: {tier: grey, title: An entertainer, effect: gain 1 pink}
    04: {tier: grey, title: A cleric, effect: gain 1 black}
    05: {tier: grey, title: A noble, effect: gain 1 white}
    06: {tier: grey, title: A scholar, effect: gain 1 grey}
    07: {tier: grey, title: A guard, effect: gain 1 beige}
    08: {tier: grey, title: A caravan, effect: gain 1 brown}
    09: {tier: grey, title: A water vendor, effect: gain 1 red}
    10: {tier: grey, title: A purple good, effect: gain 1 purple}
    11: {tier: grey, title: A yellow good, effect: gain 1 yellow}
    12: {tier: grey, title: An orange good, effect: gain 1 orange}
    13: {tier: grey, title: Thresholds give water, rules: after cross_threshold do gain 1 water}
    14: {tier: grey, title: Thresholds give a date, rules: after cross_threshold do gain 1 date}
    15: {tier: grey, title: Thresholds give another dinar, rules: after cross_threshold do gain 1 dinar}
    16: {tier: grey, title: Thresholds give a river step, rules: after cross_threshold do sail(1)}
    17:
      tier: grey
      title: Rapids pay when crossed
      rules: after cross_rapid do take_rapid_bonus(rapid)
      reading: The bonus is that of the rapid crossed, and comes at once.
    18: {tier: grey, title: Exchanges give another resource, rules: after exchange do gain any 1 of resource}
    19: {tier: grey, title: 2 water, effect: gain 2 water}
    20: {tier: grey, title: 2 dinars, effect: gain 2 dinars}
    21: {tier: grey, title: 3 dates, effect: gain 3 dates}

    22: {tier: yellow, title: Free gates lose no points, rules: modify gate_points at least 0}
    23: {tier: yellow, title: Pickers may bring water, rules: offer water in pick do gain picker_yield water}
    24: {tier: yellow, title: Pickers may bring dinars, rules: offer dinar in pick do gain picker_yield dinars}
    25: {tier: yellow, title: Pickers may bring points, rules: offer point in pick do gain picker_yield points}
    26:
      tier: yellow
      title: Buy stair steps with dates
      rules: modify step_currencies add [date]
    27:
      tier: yellow
      title: Buy stair steps with water
      rules: modify step_currencies add [water]
    28: {tier: yellow, title: All rapid bonuses at season end, rules: before season_end do take_all_rapid_bonuses}
    29:
      tier: yellow
      title: The points space always pays
      rules: after performance do applaud([points_space])
    30: {tier: yellow, title: Any keshi, effect: gain any 1 of keshi}
    31: {tier: yellow, title: One more spectator everywhere, rules: modify audience add 1}
    32: {tier: yellow, title: Gates cost 1 dinar less, rules: modify gate_price subtract 1 at least 0}
    33:
      tier: yellow
      title: Dates and water pay as dinars
      rules: substitute [date, water] for dinar
    34: {tier: yellow, title: Buy several luxury goods, rules: after trade.buy do may repeat buy_luxury}
    35:
      tier: yellow
      title: Vendors pay 2 water
      rules: modify vendor_water to 2
      reading: It changes only what a vendor pays an assistant, and no other water that is counted by vendors.
    36:
      tier: yellow
      title: Gates give any colour
      rules: instead of gate_keshis do original(every keshi)
      text: The keshi that a new gate brings may be of any colour.
    37: {tier: yellow, title: 2 purple goods, effect: gain 2 purple}
    38: {tier: yellow, title: 2 yellow goods, effect: gain 2 yellow}
    39: {tier: yellow, title: 2 orange goods, effect: gain 2 orange}
    40: {tier: yellow, title: A purple and a yellow good, effect: gain 1 purple and 1 yellow}
    41: {tier: yellow, title: A purple and an orange good, effect: gain 1 purple and 1 orange}
    42: {tier: yellow, title: A yellow and an orange good, effect: gain 1 yellow and 1 orange}

    43:
      tier: pink
      title: Any 2 keshis
      effect: gain any 2 of keshi
      reading: Keshis of choice may repeat a colour, here and everywhere.
    44:
      tier: pink
      title: Cheap provisions for a dinar
      rules: allow paying 1 dinar and any (count(my provisions)) of resource for pay_provisions
      reading: Nobody is forced to use it.
    45: {tier: pink, title: Oases cost any 1 resource, rules: modify cost of claim_oasis to any 1 of resource}
    46:
      tier: pink
      title: Exchange several times
      rules: after trade.exchange do may repeat exchange
      text: In one souk action, you may use the open exchange office as often as you like. This lifts no other limit.
    47:
      tier: pink
      title: The bonuses facing 3 spectators
      effect: applaud(spaces_facing(3))
      reading: The printed spectators pick the spaces; any added ones count for the times taken.
    48:
      tier: pink
      title: One more step on the stairs
      rules: after walk_up do may "extra step" stair_step(staircase)
      reading: Once per move, after its own steps and before bought ones.
    49:
      tier: pink
      title: 2 points past the mosque's top
      rules: modify top_step_points when staircase is mosque to 2
    50:
      tier: pink
      title: Vendors give 2 points with the action
      rules: before assistant_action when vendor_on_duty(sector) do gain 2 points
    51:
      tier: pink
      title: Lone spectators always pay
      rules: after performance do applaud(spaces_facing(1))
      reading: The printed spectators pick the spaces; any added ones count for the times taken.
    52:
      tier: pink
      title: 2 points past the palace's top
      rules: modify top_step_points when staircase is palace to 2
    53: {tier: pink, title: Any sector action, effect: any_sector_action}
    54:
      tier: pink
      title: New entertainers earn from their neighbours
      rules: after seat_entertainer do for each neighbour in neighbours(space) do neighbour.bonus(1)
    55: {tier: pink, title: 3 steps on each staircase, effect: climb_both(3)}
    56: {tier: pink, title: 2 points past the jetty, rules: modify jetty_step_points to 2}
    57:
      tier: pink
      title: A vendor in the souk and 3 water
      effect: post_souk_vendor, gain 3 water
    58:
      tier: pink
      title: An orange scroll for 1 date
      effect: pay 1 date, take_free_scroll(scrolls_of(orange))
      reading: A player who has the date must pay it and take a scroll.
    59:
      tier: pink
      title: Every bonus on your line
      text: >
        Take every bonus of the line between your two pawns.
      effect: take_line(segment_on(palace), segment_on(mosque), count(every line_bonus))
    60: {tier: pink, title: Rapid bonuses twice, rules: after take_rapid_bonus do rapid.bonus}

    61: {tier: orange, title: Draft two colours at once, rules: modify draft_keshis.another to draftable}
    62: {tier: orange, title: Claim 3 oases free, effect: repeat 3 times try claim_free_oasis}
    63: {tier: orange, title: 2 line bonuses at a threshold, rules: modify line_picks add 1}
    64:
      tier: orange
      title: Any keshi and its sector's action
      text: >
        Deploy any keshi, then do the action of the sector that it goes to.
      effect: |
        choose keshi where has_room(it) asking "Deploy which keshi?"
        gain 1 keshi
        sector_action(if keshi is red then last(my vendors) else keshi.sector)
      reading: A vendor brings the action of the sector that it is put in.
    65:
      tier: orange
      title: The main-square action twice
      rules: after sector_action when sector is main_square do performance
      reading: What follows the action follows both, and an action granted twice is done four times.
    66:
      tier: orange
      title: Gates give 2 keshis
      rules: modify keshis_per_gate to 2
      reading: Where the colour is free, both are of the one colour chosen.
    67: {tier: orange, title: Any 3 keshis, effect: gain any 3 of keshi}
    68: {tier: orange, title: Oases score when discovered, rules: after discover_oasis do score_oasis(oasis)}
    69: {tier: orange, title: All rapid bonuses each round, rules: instead of river_bonus do take_all_rapid_bonuses}
    70: {tier: orange, title: Every entertainer performs, effect: applaud(my entertainers)}
    71:
      tier: orange
      title: Score an oasis now
      effect: choose oasis from my oases asking "Score which oasis?", score_oasis(oasis)
    72:
      tier: orange
      title: Resources for 2 points each
      effect: may repeat "return a resource" pay any 1 of resource, gain 2 points

    assumed:
      Which colour has which number is printed only on the tiles.: [0*.effect, 10.effect, 11.effect, 12.effect]
      The pairs of goods are printed only on the tiles.: [37.effect, 38.effect, 39.effect, 40.effect, 41.effect, 42.effect]

errata:
  components.scroll.62.effect: Scroll 62 claims 3 oases, or as many as the player has, and can't be declined.
