# The rulebook's worked examples. M22 and M23 are in modules/desert-towns.yaml.
format: 1
game: marrakesh
players: 4
scenarios:
  M1 four players draft the display:
    given:
      display[turquoise]: 3
      display[green]: 2
      do: for each keshi in [pink, grey, orange, purple, white, brown] do set display[keshi] to 1
    run: draft
    moves:
      - keshi turquoise
      - another turquoise
      - keshi green
      - another green
      - keshi pink
      - date_space
      - keshi grey
      - keshi turquoise
      - keshi orange
      - keshi purple
      - keshi white
      - keshi brown
      - left_1
    expect:
      sum(drafter[keshi] for keshi in every keshi) for drafter in players: [4, 3, 2, 2]

  M2 five fish and two water reach the jetty and go a step past it:
    given: {my turquoise: 5, my fisherman: 9, my water: 2, player2.fisherman: 15}
    run: sector_action(river)
    moves: [buy_river_step, buy_river_step]
    change: {my points: +5, my water: -2}

  M3 assistants take a date picker, and a cleric beside a vendor:
    given:
      my assistants: [orchard, mosque]
      my vendors: [mosque]
      my red: 1
    run: turn(assisting)
    moves: [orchard, deploy, mosque, deploy]
    change: {my green: +1, my black: +1, my points: +1, my water: +1}

  M4 four date pickers bring four dates:
    given: {my green: 4}
    run: sector_action(orchard)
    change: {my dates: +4}

  M5 three spectators face the goods space:
    given: {my disc: 2, my pink: 1, my entertainers: [goods_space]}
    run: sector_action(main_square)
    moves: [yellow]
    change: {my yellow: +3, my purple: 0, my orange: 0}

  M6 a purple keshi is exchanged for dates:
    given: {current_office: 1, my purple: 1}
    run: sector_action(souk)
    moves: [exchange]
    change: {my purple: -1, my dates: +2}

  M7 a slipper for an orange keshi:
    given:
      luxury_on_top[1]: slipper_1
      my orange: 1
    run: sector_action(souk)
    moves: [buy, slipper_1]
    change: {my orange: -1, my points: +2, my water: +1}

  M8 six scholars buy a grey and a pink scroll:
    given:
      scroll_on_top[grey, 1]: 13
      scroll_on_top[pink, 1]: 49
      my grey: 6
      my dates: 5
    run: sector_action(madrasa)
    moves: [buy, scroll 13, buy, scroll 49]
    offered: []
    change: {my dates: -3, my grey: 0}

  M9 two nobles cross the first palace threshold:
    given:
      my white: 2
      my stair[palace]: 1
      my stair[mosque]: 11
    run: sector_action(palace)
    moves:
      - offered: [palace_dinars, turquoise, grey, yellow, mosque_points]
      - mosque_points
    change: {my dinars: +1, my points: +5}

  M10 two gates, and then their keshis:
    given:
      my beige: 2
      gates_for_sale[0]: brown
      gates_for_sale[1]: pink
    run: sector_action(medina)
    moves:
      - buy_gate
      - workshop 0
      - sector sahara
      - buy_gate
      - workshop 1
      - sector madrasa
      - change: {my points: 0, my dinars: -1}
      - start_1
      - gain water
      - gain water
      - date_space
    change: {my brown: +1, my water: +2, my pink: +1, my dates: +1}

  M11 two oases are claimed:
    given:
      my discovered[left_1]: 01
      my discovered[right_2]: 02
      my slot_keshi[1]: green
    run: sector_action(sahara)
    moves:
      - oasis
      - oasis 01
      - deploy
      - change: {my dinars: -1, my green: +1, my points: +1, my dates: 0, my water: 0}
      - oasis
      - oasis 02
    change: {my dinars: -1, my dates: -1, my water: -1}

  M12 the bonus of the middle one of three rapids:
    given: {my fisherman: 8}
    run: river_bonus
    moves:
      - offered: [rapid 1, rapid 2, rapid 3]
      - rapid 2
      - gain dinar
    change: {my dinars: +1, my points: 0}

  M13 provisions that can be paid only in part:
    given:
      my provisions: [04, 07]
    run: provide
    change: {my points: -8}
    expect: {resources_held: 0}

  M14 final scoring:
    given:
      my turquoise: 8
      my black: 8
      my white: 2
      my vendors: [river, mosque]
      my red: 2
      my gates: [pink]
      my oases: [03, 05, 07, 21]
      my dates: 6
      my dinars: 2
      my water: 3
      my purple: 2
    run: final_scoring
    change: {my points: +48}

  M15 scroll 44 pays for two provision tiles:
    given:
      my scrolls: [44]
      my provisions: [03, 07]
      my dates: 2
      my water: 0
    run: provide
    moves: [pay_provisions]
    change: {my dinars: -1, my dates: -2, my points: 0}

  M16 scroll 47 with the threes facing goods and the mosque:
    given: {my disc: 1}
    run: take_scroll(47)
    moves: [purple, mosque_points]
    change:
      my purple: +3
      my stair[mosque]: +3

  M17 scroll 51 with the ones facing water, date and palace:
    given: {my scrolls: 51, my disc: 2}
    run: sector_action(main_square)
    change:
      my water: +1
      my dates: +1
      my stair[palace]: +1

  M18 scroll 59 on the line from palace segment 2 to mosque segment 3:
    given:
      my stair[palace]: 3
      my stair[mosque]: 7
    run: take_scroll(59)
    moves: [river]
    about: The line gives 3 points, and the date picker brings its own.
    change: {my dinars: +1, my points: +4, my red: +1, my green: +1}

  M19 scroll 65 with a three facing points and then water:
    given:
      my scrolls: [65]
      my entertainers: [points_space, water_space]
      my pink: 2
      my disc: 7
    run: sector_action(main_square)
    moves: [points_space, water_space]
    change: {my points: +6, my water: +3}

  M20 scroll 61 drafts green with pink:
    given:
      my scrolls: [61]
      display[green]: 2
      display[pink]: 1
    run: turn(drafting)
    moves: [keshi green, another pink, date_space]
    change: {my green: +1, my pink: +1}

  M21 four oases:
    given:
      my gates: [black, turquoise, turquoise, turquoise, green, green]
      my red: 4
      my luxuries: [slipper_1, slipper_2, slipper_3]
      my dates: 5
    run: nothing
    expect:
      oasis_points([oasis.01]): 12
      oasis_points([oasis.13]): 7
      oasis_points([oasis.14]): 6
      oasis_points([oasis.21]): 8
