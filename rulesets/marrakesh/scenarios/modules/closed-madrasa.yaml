# Side A unless a scenario says otherwise. The markers start on the middle scrolls: 02, 08, 14, 20 or 05, 11, 17, 23.
format: 1
game: marrakesh
modules: [closed-madrasa]
players: 2
given: {my grey: 7, my dates: 3}
run: sector_action(madrasa)
scenarios:
  G1 six scholars use a pink scroll and then a grey one:
    given: {my grey: 6, my dates: 4}
    moves:
      - buy
      - offered: [scroll 01, scroll 03, scroll 07, scroll 09, scroll 13, scroll 15]
      - scroll 13
      - goods_space
      - purple
      - change: {my dates: -2}
      - buy
      - offered: [scroll 01, scroll 03]
      - scroll 03
      - water
    offered: []
    change: {my dates: -3}
    expect:
      marker[pink]: closed-madrasa/13
      marker[grey]: closed-madrasa/03

  side A offers two scrolls of each tier, and no refresh:
    moves:
      - offered: [buy, skip]
      - buy
    offered: [scroll 01, scroll 03, scroll 07, scroll 09, scroll 13, scroll 15, scroll 19, scroll 21]

  side B offers the other scrolls:
    set: &side_b {grey_side: b, yellow_side: b, pink_side: b, orange_side: b}
    moves: [buy]
    offered: [scroll 04, scroll 06, scroll 10, scroll 12, scroll 16, scroll 18, scroll 22, scroll 24]

  each area has its own side, which may be drawn:
    set: {grey_side: random, yellow_side: random, pink_side: b}
    run: setup
    chance: {side: [b, a]}
    expect:
      scroll.printed_on for scroll in (marker[tier] for tier in every tier): [b, a, b, a]

  no scroll tile is laid out, and oasis 23 stays in the box:
    run: nothing
    expect:
      count(scrolls_on_offer): 8
      count(every scroll where not in_box(it)): 12
      count(every oasis): 29

  a turn's end turns up no scroll tile, wherever one may come from:
    given: {"scroll_pile[grey, 1]": [scroll.30]}
    run: turn(assisting)
    expect: {"scroll_on_top[grey, 1]": []}

  a marker frees the scroll that it leaves, but a scroll is used once a turn:
    moves:
      - buy
      - scroll 03
      - water
      - buy
      - scroll 02
      - dinars
      - buy
    legal: [scroll 01]
    illegal: [scroll 02, scroll 03]

  the next player finds the marker where it was left, and nothing is kept:
    given: {player2.grey: 1}
    run: sector_action(madrasa), as player2 do (turn(assisting), sector_action(madrasa))
    moves: [buy, scroll 03, water, skip, buy]
    offered: [scroll 01, scroll 02]
    expect: {player1.scrolls: []}

  slot 5 of the oasis track uses a free yellow scroll without dates or scholars:
    given: {my grey: 0, my dates: 0}
    run: fill_slot(5, oasis.01)
    moves:
      - take_free_scroll
      - offered: [scroll 07, scroll 09]
      - scroll 09
      - mosque
    change: {my points: +2}
    expect:
      marker[yellow]: closed-madrasa/09

  scroll 01 deploys a keshi, and its tile is set aside:
    moves:
      - buy
      - scroll 01
      - offered: [turquoise, green, pink, black, white, grey, beige, brown, red]
      - green
    change: {my green: +1, my points: +1, my dates: -1}
    expect: {taken_tiles: [green]}

  when one tile is left on a scroll, all of its tiles return:
    given:
      taken_tiles: [purple_purple, turquoise, green, pink, grey, beige, brown, red]
    moves: [buy, scroll 01, {offered: [black, white]}, black]
    expect: {taken_tiles: [purple_purple]}

  a tile whose keshi has no room isn't offered:
    given: {my black: 8}
    moves: [buy, scroll 01]
    legal: [white]
    illegal: [black]

  scroll 02 gives 2 dinars:
    given: {"marker[grey]": none}
    moves: [buy, scroll 02, dinars]
    change: {my dinars: +2}

  scroll 02 or a river step:
    given: {"marker[grey]": none}
    moves: [buy, scroll 02, river step]
    change: {my fisherman: +1, my dinars: 0}

  scroll 03 gives 2 water:
    moves: [buy, scroll 03, water]
    change: {my water: +2}

  scroll 03 or a step on either staircase:
    moves: [buy, scroll 03, stair step, {offered: [mosque, palace]}, palace]
    change: {"my stair[palace]": +1, my water: 0}

  scroll 04 deploys a keshi:
    set: *side_b
    moves: [buy, scroll 04, white]
    change: {my white: +1}

  scroll 05 gives 2 points:
    set: *side_b
    given: {"marker[grey]": none}
    moves: [buy, scroll 05]
    change: {my points: +2}

  scroll 06 gives 3 dates:
    set: *side_b
    moves: [buy, scroll 06, dates]
    change: {my dates: +2}

  scroll 06 or 2 water:
    set: *side_b
    moves: [buy, scroll 06, water]
    change: {my dates: -1, my water: +2}

  scroll 07 deploys two goods:
    moves:
      - buy
      - scroll 07
      - offered: [purple_purple, yellow_yellow, orange_orange, purple_yellow, purple_orange, yellow_orange]
      - purple_orange
    change: {my purple: +1, my orange: +1, my dates: -1}

  scroll 08 gives 1 of each resource and 2 points:
    given: {"marker[yellow]": none}
    moves: [buy, scroll 08]
    change: {my dinars: +1, my water: +1, my dates: 0, my points: +2}

  scroll 09 gives a step on each staircase and 2 points:
    moves: [buy, scroll 09, palace]
    change: {"my stair[palace]": +1, "my stair[mosque]": +1, my points: +2}

  scroll 10 deploys two goods:
    set: *side_b
    moves: [buy, scroll 10, yellow_yellow]
    change: {my yellow: +2}

  scroll 11 gives a dinar, a water and 3 points:
    set: *side_b
    given: {"marker[yellow]": none}
    moves: [buy, scroll 11]
    change: {my dinars: +1, my water: +1, my points: +3}

  scroll 12 gives one unit of the bonus where an entertainer faces 3 spectators:
    set: *side_b
    given: {my disc: 1, my pink: 2, my entertainers: [date_space, mosque_space]}
    moves: [buy, scroll 12]
    change: {"my stair[mosque]": +1, my dates: -1}

  scroll 12 gives nothing without such an entertainer:
    set: *side_b
    given: {my disc: 1, my pink: 1, my entertainers: [date_space]}
    moves: [buy, scroll 12]
    illegal: [goods_space, mosque_space]
    change: {"my stair[mosque]": 0, my dates: -1}

  scroll 13 needs no entertainer:
    given: {my disc: 1}
    moves: [buy, scroll 13, {offered: [goods_space, mosque_space]}, mosque_space]
    change: {"my stair[mosque]": +1, my dates: -2}

  scroll 14 lays in a resource for each provision tile, and that is spent first:
    given: {"marker[pink]": none, my provisions: [01, 06], my dinars: 2, my water: 1}
    run: sector_action(madrasa), provide
    moves:
      - buy
      - scroll 14
      - offered: [date, water]
      - change: {my dinars: 0}
      - water
    change: {my dinars: -1, my water: 0, my dates: -3, my points: 0}

  scroll 14 used again lays in what the tile still needs:
    given: {"marker[pink]": none, my provisions: [04], my dates: 4}
    run: repeat 2 times (turn(assisting), sector_action(madrasa), set marker[pink] to none, set my busy_scholars to 0)
    moves: [buy, scroll 14, dinar, skip, buy, scroll 14]
    expect: {total(provisions_due): 0, my stockings: 2}

  scroll 14 serves a player twice a season at most:
    given: {"marker[pink]": none, my stockings: 2}
    moves: [buy]
    legal: [scroll 13]
    illegal: [scroll 14]

  a new season clears what scroll 14 laid in:
    given: {my provisions: [01], "laid_in[01]": 1 dinar, my stockings: 2}
    run: season
    expect: {total(provisions_due): 2, my stockings: 0}

  scroll 15 does any sector action:
    given: {my green: 4}
    moves: [buy, scroll 15, orchard]
    change: {my dates: +2}

  scroll 15 doesn't let a scroll be used twice:
    given: {my grey: 8, my dates: 6}
    moves: [buy, scroll 03, water, buy, scroll 01, black, buy, scroll 15, madrasa, buy]
    legal: [scroll 02]
    illegal: [scroll 03]

  scroll 16 deploys two keshis:
    set: *side_b
    moves:
      - buy
      - scroll 16
      - offered: [turquoise_green, black_white, pink_grey, beige_brown]
      - black_white
    change: {my black: +1, my white: +1, my dates: -2}

  scroll 16 with room for only one of the two:
    set: *side_b
    given: {my black: 8}
    moves: [buy, scroll 16, black_white]
    change: {my black: 0, my white: +1}

  scroll 17 claims two oases free:
    set: *side_b
    given:
      marker[pink]: none
      my discovered[left_1]: oasis.01
      my discovered[left_2]: oasis.02
      my discovered[right_1]: oasis.03
    moves: [buy, scroll 17, oasis 03, oasis 02]
    change: {count(my oases): +2, my dinars: 0, my water: 0}

  scroll 18 puts a vendor in the souk and gives 3 water:
    set: *side_b
    moves: [buy, scroll 18]
    change: {my red: +1, my water: +3}
    expect: {my vendors: [souk]}

  scroll 18 used again gives only the water:
    set: *side_b
    given: {my vendors: [souk], my red: 1}
    moves: [buy, scroll 18]
    change: {my red: 0, my water: +3}

  scroll 19 takes up to 12 resources for 2 points each:
    given: {my dinars: 13, my water: 0}
    moves: [buy, scroll 19, resource, resource, resource, resource, resource, resource,
            resource, resource, resource, resource, resource, resource]
    offered: []
    change: {my dinars: -12, my points: +24}

  scroll 20 takes any tile out of one stack, which keeps its order:
    given:
      marker[orange]: none
      luxury_on_top[2]: slipper_1
      luxury_pile[2]: [dagger_1, necklace_1, tajine_1]
      luxury_pile[3]: [oil_lamp_1]
    moves:
      - buy
      - scroll 20
      - stall 2
      - offered: [slipper_1, dagger_1, necklace_1, tajine_1]
        cannot_see: {player1: oil_lamp_1, player2: dagger_1}
      - necklace_1
    change: {my points: +13, my dates: -3}
    expect:
      luxury_on_top[2] + luxury_pile[2]: [slipper_1, dagger_1, tajine_1]

  scroll 20 waives only the goods in a price:
    set: {components.luxury.necklace_1.price: 3 purple and 1 dinar}
    given: {"marker[orange]": none, "luxury_on_top[2]": necklace_1}
    moves: [buy, scroll 20, stall 2, necklace_1]
    change: {my points: +13, my dinars: -1}

  scroll 21 brings a guard, any gate for no dinars, and any keshi:
    given: {"gates_for_sale[3]": white}
    moves: [buy, scroll 21, workshop 3, sector palace, black]
    change: {my beige: +1, my points: +9, my dinars: 0, my black: +1, my white: 0}

  scroll 21 needs room for the guard:
    given: {my beige: 8}
    moves: [buy, scroll 21]
    offered: []
    change: {count(my gates): 0}

  scroll 22 deploys three keshis of different colours:
    set: *side_b
    moves: [buy, scroll 22, black, {illegal: [black]}, white, {illegal: [black, white]}, purple]
    offered: []
    change: {my black: +1, my white: +1, my purple: +1}

  scroll 23 takes up to three sets of resources for 6 points each:
    set: *side_b
    given: {"marker[orange]": none, my dinars: 4, my water: 4, my dates: 7}
    moves: [buy, scroll 23, return a set, return a set, return a set]
    offered: []
    change: {my points: +18, my dinars: -3, my water: -3, my dates: -6}

  scroll 24 scores two oases, which stay:
    set: *side_b
    given: {my oases: [oasis.05, oasis.10, oasis.26]}
    moves: [buy, scroll 24, oasis 10, {offered: [another 05, another 26]}, another 26]
    about: Oasis 10 gives 3 and 7 for the scholars, and oasis 26 gives 3 for each of three oases.
    change: {my points: +19, count(my oases): 0}
