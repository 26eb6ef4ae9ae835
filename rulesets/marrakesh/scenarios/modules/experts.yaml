format: 1
game: marrakesh
modules: [experts]
players: 2
scenarios:
  # The tower and the draft

  twelve experts start face down:
    run: setup
    expect: {count(expert_pile): 12, experts_on_show: []}
    cannot_see: {player1: expert_pile}

  G4 in the third round three tiles show and three expert keshis are thrown:
    given: &last_picks
      do: for each player do set my screen to [green, black, white]
    run: repeat 3 times (set expert_keshis_on_display to 0, choose_keshis)
    chance: {throw_expert_keshis: false}
    expect: {count(experts_on_show): 3, expert_keshis_on_display: 3}

  no sixth tile is turned up:
    given: {<<: *last_picks, experts_on_show: [water, river, orchard, mosque, palace]}
    run: choose_keshis
    expect: {count(experts_on_show): 5, count(expert_pile): 7}

  only the expert keshis that aren't stuck are thrown:
    given: {experts_on_show: [water, river, orchard], expert_keshis_in_tower: 4}
    run: throw_keshis
    chance: {throw_expert_keshis: false}
    expect: {expert_keshis_on_display: 1, expert_keshis_in_tower: 4}

  expert keshis stick and fall like the others:
    given: {experts_on_show: [water], expert_keshis_in_tower: 2}
    run: throw_keshis
    chance: {throw_expert_keshis: true}
    expect: {expert_keshis_on_display: 2, expert_keshis_in_tower: 1}

  G5 an expert keshi is drafted for one of each resource:
    given: {experts_on_show: [purple, river], expert_keshis_on_display: 2}
    run: turn(drafting)
    moves: [expert, purple]
    change: {my dinars: -1, my dates: -1, my water: -1, expert_keshis_on_display: -1}
    expect: {my ready_experts: [purple], experts_on_show: [river]}

  a player who can't pay must take keshis:
    given: {experts_on_show: [river], expert_keshis_on_display: 1, my water: 0, "display[green]": 1}
    run: turn(drafting)
    offered: []
    change: {my green: +1}

  an expert keshi needs a tile on show:
    given: {expert_keshis_on_display: 1}
    run: turn(drafting)
    illegal: [expert]

  a tile on show needs an expert keshi:
    given: {experts_on_show: [river]}
    run: turn(drafting)
    illegal: [expert]

  an expert is the whole pick, also with scroll 61:
    given: {my scrolls: 61, experts_on_show: [river], expert_keshis_on_display: 1, "display[green]": 2}
    run: turn(drafting)
    moves: [{offered: [keshis, expert]}, expert]
    offered: []
    change: {my green: 0}

  a player with no other pick may leave the draft, and what is left goes back:
    given: {experts_on_show: [river, water], expert_keshis_on_display: 2}
    run: draft
    moves: [{offered: [expert, pass]}, pass, {to_move: player2}, expert, river]
    offered: []
    expect: {expert_keshis_on_display: 0, player1.experts: [], player2.experts: [river]}

  # Using an expert

  an expert works once, with an assistant in its sector:
    given: {my ready_experts: [river], my water: 0}
    run: use_assistant(orchard), use_assistant(river), use_assistant(river)
    moves:
      - offered: [deploy, action]
      - action
      - offered: [deploy, action, expert_action]
      - expert_action
    offered: [deploy, action]
    expect: {my used_experts: [river]}

  a granted action has no assistant, and so no expert:
    given: {my ready_experts: [river], my turquoise: 1}
    run: take_scroll(53)
    moves: [river]
    change: {my fisherman: +1, count(my ready_experts): 0}

  the water expert deploys a vendor, and each vendor gives a water and a point:
    given: {my ready_experts: [water], my vendors: [mosque, river], my red: 2}
    run: use_assistant(mosque)
    moves: [expert_first, palace, deploy]
    about: The mosque's vendor pays its usual water too.
    change: {my red: +1, my water: +4, my points: +3, my black: +1}

  the water expert needs a vendor beside the assistant:
    given: {my ready_experts: [water], my vendors: [river], my red: 1}
    run: use_assistant(mosque)
    moves: [{offered: [deploy, action]}, deploy]
    offered: []

  the river expert deploys a fish and moves 5 further:
    given: {my ready_experts: [river], my turquoise: 2}
    run: use_assistant(river)
    moves: [expert_action, buy_river_step]
    change: {my turquoise: +1, my fisherman: +9, my water: -1}

  the orchard expert deploys a picker and doubles the harvest:
    given: {my ready_experts: [orchard], my green: 2}
    run: use_assistant(orchard)
    moves: [expert_action]
    change: {my green: +1, my points: +1, my dates: +6, my water: 0}

  with the orchard expert a vendor pays 2 water in all:
    given: {my ready_experts: [orchard], my vendors: [orchard], my red: 1}
    run: use_assistant(orchard)
    moves: [expert_action]
    change: {my water: +2}

  with scroll 35 that vendor pays 4:
    given: {my ready_experts: [orchard], my vendors: [orchard], my red: 1, my scrolls: 35}
    run: use_assistant(orchard)
    moves: [expert_action]
    change: {my water: +4}

  with scroll 50 that vendor still gives its 2 points once:
    given: {my ready_experts: [orchard], my vendors: [orchard], my red: 1, my scrolls: 50}
    run: use_assistant(orchard)
    moves: [expert_action]
    about: The new date picker brings the third point.
    change: {my points: +3}

  with scrolls 23 to 25 whatever a picker brings is doubled:
    given: {my ready_experts: [orchard], my green: 2, my scrolls: [23, 24, 25]}
    run: use_assistant(orchard)
    moves: [expert_action, water, dinar, point]
    change: {my water: +2, my dinars: +2, my points: +3, my dates: 0}

  G6 the purple expert takes the 13-point necklace and scores nothing at the end:
    given: &stalls
      luxury_on_top[1]: necklace_1  # 3 purple, 2 orange
      luxury_on_top[2]: oil_lamp_1  # 2 purple, 2 yellow
      luxury_on_top[3]: dagger_2    # 2 yellow, 1 orange
      luxury_on_top[4]: slipper_1   # 1 orange
      luxury_on_top[5]: dagger_4    # 1 of each
      my ready_experts: [purple]
      my dates: 0
      my water: 0
    run: use_assistant(souk), score_player
    moves: [expert_first, {offered: [necklace_1, oil_lamp_1, dagger_4]}, necklace_1, action]
    change: {my points: +13}

  the yellow expert works on top of a deployment:
    given: {<<: *stalls, my ready_experts: [yellow]}
    run: use_assistant(souk)
    moves: [deploy, purple, use_expert, {offered: [oil_lamp_1, dagger_2, dagger_4]}, dagger_2]
    change: {my purple: +1, my points: +7}

  the orange expert works on top of a purchase:
    given: {<<: *stalls, my ready_experts: [orange], my purple: 2, my yellow: 2}
    run: use_assistant(souk)
    moves: [action, buy, use_expert, {offered: [slipper_1, dagger_4]}, slipper_1]
    change: {my points: +12, my water: +1}

  the main-square expert adds one unit, and one of each neighbouring bonus:
    given: {my ready_experts: [main_square], my disc: 2, my pink: 1, my entertainers: [points_space]}
    run: use_assistant(main_square)
    moves: [expert_action]
    about: Two spectators face the points space, which lies between the dinar and the water.
    change: {my points: +6, my dinars: +1, my water: +1}

  with scroll 65 it joins the first of the two actions:
    given: {my ready_experts: [main_square], my disc: 2, my pink: 1, my entertainers: [points_space], my scrolls: 65}
    run: use_assistant(main_square)
    moves: [expert_action]
    change: {my points: +10, my dinars: +1, my water: +1}

  the mosque expert takes two different bonuses, with the points doubled:
    given: &below_the_line
      my ready_experts: [mosque]
      my black: 1
      my stair[mosque]: 10
      my stair[palace]: 3
    run: use_assistant(mosque)
    moves: [expert_action, expert_line, mosque_points, {illegal: [mosque_points]}, palace_dinars]
    offered: []
    change: {my points: +10, my dinars: +2}

  with scroll 63 it takes three:
    given: {<<: *below_the_line, my scrolls: 63}
    run: use_assistant(mosque)
    moves: [expert_action, expert_line, mosque_points, grey, yellow]
    offered: []
    change: {my points: +10, my grey: +1, my yellow: +1}

  the palace expert doubles the dinars, at one threshold of the player's choice:
    given: {my ready_experts: [palace], my white: 5, "my stair[palace]": 6, "my stair[mosque]": 3}
    run: use_assistant(palace)
    moves: [expert_action, skip expert_line, palace_dinars, expert_line, palace_dinars, mosque_points]
    about: Two thresholds pay 1 dinar each, the first line 2, and the second twice 3.
    change: {my dinars: +10, my points: +1}

  after that threshold the next is an ordinary one:
    given: {my ready_experts: [palace], my white: 5, "my stair[palace]": 6, "my stair[mosque]": 3}
    run: use_assistant(palace)
    moves: [expert_action, expert_line, palace_dinars, date, {illegal: [expert_line]}, palace_dinars]
    offered: []
    change: {my dinars: +9}

  the madrasa expert takes an orange scroll with one scholar and no dates:
    given: &shelves
      my ready_experts: [madrasa]
      my grey: 1
      scroll_on_top[grey, 1]: 13
      scroll_on_top[yellow, 1]: 22
      scroll_on_top[yellow, 2]: 31
      scroll_on_top[pink, 1]: 49
      scroll_on_top[pink, 2]: 52
      scroll_on_top[orange, 1]: 61
    run: use_assistant(madrasa)
    moves: [expert_action, an orange scroll, scroll 61]
    offered: []
    change: {my dates: 0}
    expect: {my scrolls: [61]}

  or a pink and a yellow one, and a third scholar may then buy as usual:
    given: {<<: *shelves, my grey: 3}
    run: use_assistant(madrasa)
    moves:
      - expert_action
      - two scrolls
      - illegal: [scroll 61]
      - scroll 49
      - illegal: [scroll 52, scroll 61]
      - scroll 22
      - buy
      - illegal: [scroll 31]
      - scroll 13
    change: {my dates: -1}
    expect: {my scrolls: [49, 22, 13]}

  the lesser scroll may come first:
    given: {<<: *shelves, my grey: 2}
    run: use_assistant(madrasa)
    moves: [expert_action, two scrolls, scroll 13, scroll 52]
    expect: {my scrolls: [13, 52]}

  one scholar takes only one of the two:
    given: *shelves
    run: use_assistant(madrasa)
    moves: [expert_action, two scrolls, scroll 49]
    offered: []

  the madrasa expert needs a scholar:
    given: {my ready_experts: [madrasa]}
    run: use_assistant(madrasa)
    offered: [deploy, action]

  the medina expert builds two gates for 7 points and any keshi each:
    given: &workshops
      my ready_experts: [medina]
      my beige: 3
      gates_for_sale[0]: white
      gates_for_sale[1]: turquoise
      gates_for_sale[3]: black
    run: use_assistant(medina)
    moves:
      - expert_first
      - workshop 0
      - palace
      - workshop 3
      - river
      - purple
      - grey
      - change: {my points: +16, my dinars: 0, my purple: +1, my grey: +1}
      - action
      - buy_gate
      - orchard
    about: The white gate matches the palace. The third gate is an ordinary purchase.
    change: {my points: +17, my dinars: -1, my turquoise: +1}

  with scroll 66 each of its gates gives two keshis:
    given: {<<: *workshops, my scrolls: 66}
    run: use_assistant(medina)
    moves: [expert_first, workshop 0, palace, workshop 3, river, purple, grey]
    change: {my purple: +2, my grey: +2}

  the medina expert needs two guards on the watchtower:
    given: {my ready_experts: [medina], my beige: 2, my gates: [red]}
    run: use_assistant(medina)
    moves: [{offered: [deploy, action]}, deploy]
    legal: [use_expert]

  the Sahara expert claims an oasis free and scores it, and it scores again at the end:
    given: {my ready_experts: [sahara], my white: 2, "my discovered[left_3]": 05}
    run: use_assistant(sahara), score_oases
    moves:
      - expert_first
      - change: {my points: 0}
      - skip deploy
      - change: {my points: +5, resources_held: 0}
      - action
    change: {my points: +10}

  # More than eight keshis

  the river expert adds a ninth fish, which stays:
    given: {my ready_experts: [river], my turquoise: 8, my water: 0}
    run: use_assistant(river), land_on(0), sector_action(river)
    moves: [expert_action]
    expect: {my turquoise: 9, my fisherman: 9}

  scoring counts eight at most:
    given: {my ready_experts: [orchard], my green: 8}
    run: use_assistant(orchard)
    moves: [expert_action]
    change: {my dates: +18}
    expect: {my green: 9, oasis.08.score: 11}

  there is never a tenth:
    given: {experts_on_show: [orchard], my green: 8}
    run: take_scroll(78), take_scroll(78)
    expect: {my green: 9}

  a ninth that leaves takes its room with it:
    given: {my ready_experts: [orchard], my green: 8}
    run: use_assistant(orchard), return_keshi(green)
    moves: [expert_action]
    expect: {my green: 8, has_room(green): false, oasis.08.score: 11}

  no other expert passes eight:
    given:
      my ready_experts: [water]
      my vendors: [river, orchard, main_square, mosque, palace, madrasa, medina, sahara]
      my red: 8
    run: use_assistant(mosque)
    moves: [expert_first]
    change: {my red: 0, my points: +8}

  # Scoring, scrolls and oases

  each unused expert scores 5:
    given: {my ready_experts: [river, water], my used_experts: [orchard], my dates: 0, my water: 0}
    run: final_scoring
    change: {my points: +10}

  scroll 77 hires one expert for a point, once in the game:
    given: {my scrolls: 77, experts_on_show: [river, water], expert_keshis_on_display: 2}
    run: repeat 2 times turn(drafting)
    moves:
      - expert
      - river
      - pay by scroll.77
      - change: {my points: -1, resources_held: 0}
      - expert
    change: {my points: -1, resources_held: -3}

  paying as usual keeps scroll 77 for later:
    given: {my scrolls: 77, experts_on_show: [river, water], expert_keshis_on_display: 2}
    run: repeat 2 times turn(drafting)
    moves: [expert, river, pay as usual, expert]
    change: {my points: -1, resources_held: -3, count(my experts): +2}

  scroll 78 borrows an expert, which stays on show:
    given: {experts_on_show: [water, river]}
    run: take_scroll(78)
    moves: [water, palace]
    change: {my red: +1, my water: +1, my points: +1, my dinars: 0}
    expect: {experts_on_show: [water, river], my experts: []}

  a borrowed expert brings its action, and no vendor pays:
    given: {experts_on_show: [orchard], my green: 1, my vendors: [orchard], my red: 1}
    run: take_scroll(78), sector_action(orchard)
    about: Two pickers bring 4 dates with the expert, and then 2 without.
    change: {my green: +1, my dates: +6, my water: 0}

  a borrowed stair expert brings the climb:
    given: {experts_on_show: [mosque], my black: 1, "my stair[mosque]": 6}
    run: take_scroll(78)
    moves: [expert_line, mosque_points, date]
    change: {my points: +6, my dates: +1}

  scroll 78 lapses when no expert on show can work:
    given: {experts_on_show: [medina, sahara]}
    run: take_scroll(78)
    offered: []
    expect: {my scrolls: [78], experts_on_show: [medina, sahara]}

  scroll 77 is yellow and scroll 78 pink:
    run: nothing
    expect: {scroll.77.tier: yellow, scroll.78.tier: pink}

  oases 41 and 42 count experts, used or not:
    given: {my ready_experts: [river], my used_experts: [water], player2.ready_experts: [orchard]}
    run: nothing
    expect: {oasis.41.score: 4, oasis.42.score: 6}

  the Sahara expert counts itself for oasis 41:
    given: {my ready_experts: [sahara], "my discovered[left_1]": 41, "my slot_keshi[1]": none}
    run: use_assistant(sahara)
    moves: [expert_first]
    change: {my points: +2}

  oasis 42 gives nothing for a tie:
    given: {my ready_experts: [river], player2.used_experts: [orchard]}
    run: nothing
    expect: {oasis.42.score: 0}

  oasis 42 gives 15 at most:
    given: {my used_experts: [water, river, orchard, mosque, palace, medina]}
    run: nothing
    expect: {oasis.41.score: 12, oasis.42.score: 15}
