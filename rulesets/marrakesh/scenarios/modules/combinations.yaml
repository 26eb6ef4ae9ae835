# What takes two modules. The order in which they are named never matters.
format: 1
game: marrakesh
players: 2
scenarios:
  closed scroll 05 may draw a gem in place of its points:
    modules: [closed-madrasa, gems]
    set: &grey_b {grey_side: b}
    given: &scroll_05 {my grey: 1, "marker[grey]": none, top of gem_supply: green}
    run: sector_action(madrasa)
    moves: [buy, scroll 05, gem]
    change: {my points: 0}
    expect: {my gems: [green]}

  closed scroll 05 still gives its points:
    modules: [closed-madrasa, gems]
    set: *grey_b
    given: *scroll_05
    run: sector_action(madrasa)
    moves: [buy, scroll 05, points]
    change: {my points: +2}

  closed scroll 19 takes stored gems, but no set ones:
    modules: [closed-madrasa, gems]
    set: *grey_b
    given: {my grey: 7, my dates: 3, my necklace: [red], my stored_gems: [green]}
    run: sector_action(madrasa)
    moves: [buy, scroll 19, gem, {offered: [resource, skip]}, resource, pay water]
    change: {my points: +4, count(gem_supply): +1}
    expect: {my gems: [red]}

  closed scroll 13 brings no gem from the disc:
    modules: [closed-madrasa, gems]
    set: *grey_b
    given: {my grey: 5, my dates: 2, my disc: 1, my gem_section: 6}
    run: sector_action(madrasa)
    moves: [buy, scroll 13, mosque_space]
    expect: {my gems: []}

  the closed madrasa leaves other modules' scrolls in the box:
    modules: [closed-madrasa, experts]
    run: nothing
    expect: {in_box(scroll.77): true, in_box(scroll.78): true}

  the madrasa expert uses a free printed orange scroll:
    modules: [closed-madrasa, experts]
    given: {my ready_experts: [madrasa], my grey: 1}
    run: use_assistant(madrasa)
    moves: [expert_action, an orange scroll, {offered: [scroll 19, scroll 21]}, scroll 19, resource, pay water]
    change: {my points: +2, my dates: 0}
    expect: {"marker[orange]": closed-madrasa/19}

  or two lesser ones, each once:
    modules: [closed-madrasa, experts]
    given: {my ready_experts: [madrasa], my grey: 2}
    run: use_assistant(madrasa)
    moves:
      - expert_action
      - two scrolls
      - scroll 03
      - water
      - offered: [scroll 01, scroll 02, scroll 07, scroll 09, scroll 13, scroll 15]
      - scroll 02
      - dinars
    offered: []
    change: {my water: +2, my dinars: +2, my dates: 0}

  the closed madrasa removes two desert towns, and its scroll 17 claims none:
    modules: [closed-madrasa, desert-towns]
    set: {pink_side: b}
    given: {my grey: 5, my dates: 2, "marker[pink]": none, my reached_towns: [town.01]}
    run: sector_action(madrasa)
    moves: [buy, scroll 17]
    offered: []
    expect:
      my towns: []
      every town: [01, 02, 04, 05, 06, 07, 08, 09, 11, 12]

  a tile dug out by closed scroll 20 earns the gift for its stack:
    modules: [closed-madrasa, gifts, statuettes]
    given: &digging
      my grey: 7
      my dates: 3
      marker[orange]: none
      top of luxury_pile[1]: necklace_1
      top of luxury_pile[statuettes]: man_1
      gift_on_top: leftmost
    run: sector_action(madrasa)
    moves: [buy, scroll 20, stall 1, necklace_1]
    change: {my points: +14}

  but meets no condition on prices:
    modules: [closed-madrasa, gifts, statuettes]
    given: {<<: *digging, gift_on_top: dearest}
    run: sector_action(madrasa)
    moves: [buy, scroll 20, stall 1, necklace_1]
    change: {my points: +13}

  closed scroll 20 may dig out a statuette:
    modules: [closed-madrasa, gifts, statuettes]
    given: *digging
    run: sector_action(madrasa)
    moves: [buy, scroll 20, statuettes, man_1]
    change: {my points: +3}

  a souk expert may take a statuette, and complete a pair:
    modules: [experts, gifts, statuettes]
    given: {my ready_experts: [orange], "luxury_on_top[statuettes]": camel_2, my luxuries: [man_1]}
    run: use_assistant(souk)
    moves: [expert_first, camel_2, point, point, point]
    change: {my points: +6}

  a souk expert's luxury good earns a gift:
    modules: [experts, gifts, statuettes]
    given: {my ready_experts: [purple], "luxury_on_top[5]": necklace_1, gift_on_top: rightmost}
    run: use_assistant(souk)
    moves: [expert_first, necklace_1]
    change: {my points: +14, my water: +1}

  a statuette earns no gift:
    modules: [experts, gifts, statuettes]
    given: {gift_on_top: tallest, "luxury_on_top[statuettes]": man_1}
    run: take_luxury(man_1)
    change: {my points: +3}

  the statuettes' stack is neither the tallest nor the rightmost, and they are no kind:
    modules: [experts, gifts, statuettes]
    given: {my luxuries: [man_1, dagger_1]}
    run: nothing
    expect:
      tallest.earned_by(slipper_1, 5): true
      rightmost.earned_by(slipper_1, 5): true
      middle.earned_by(slipper_1, 3): true
      third_kind.earned_by(slipper_1, 5): false

  the experts find gems as their actions do:
    modules: [experts, gems]
    given:
      my ready_experts: [main_square, orchard]
      my disc: 2
      my gem_section: 2
      my disc_gems: [orange, green]
      my pink: 1
      my entertainers: [date_space]
      my green: 3
      my hidden_gems[fourth_picker]: green
    run: use_assistant(main_square), use_assistant(orchard)
    moves: [expert_action, purple, expert_action]
    expect: {my gems: [orange, green], my disc_gems: [green]}

  alms tile 10 takes three people for two gems of choice:
    modules: [alms, gems]
    given: {current_alms: 10, my black: 2, my white: 2, my purple: 1, top of gem_supply: [red, orange, green]}
    run: sector_action(souk)
    moves: [exchange, in_kind, {offered: [keshi black, keshi white]}, black, white, white, orange, green]
    change: {my black: -1, my white: -2}
    expect: {my gems: [orange, green]}

  goods, guards at gates and caravans beside oases are no such people:
    modules: [alms, gems]
    given: {my black: 2, my purple: 1, my beige: 1, my gates: [red], my brown: 1, my caravans: [left_1]}
    run: may alms_offer(10)
    illegal: [in_kind]

  alms tile 11 takes any three goods for a gem, and the supply is shuffled:
    modules: [alms, gems]
    given: {current_alms: 11, my purple: 3, gem_supply: [red, blue, green]}
    run: sector_action(souk)
    moves: [exchange, in_kind, {offered: [red, blue, green]}, blue]
    change: {my purple: -3, my points: +1}
    expect: {my necklace: [blue]}
    cannot_see: {player1: gem_supply}

  alms tile 12 takes any five goods for two gems:
    modules: [alms, gems]
    given: {current_alms: 12, my purple: 5, gem_supply: [red, green, green]}
    run: sector_action(souk)
    moves: [exchange, in_kind, green, green]
    change: {my purple: -5}
    expect: {my gems: [green, green]}

  the trader deals on top of an alms offer:
    modules: [alms, gems]
    given: {current_alms: 06, my dinars: 0, my stored_gems: [green]}
    run: sector_action(souk)
    moves: [sell_one, exchange, in_kind]
    change: {my points: +4, my dinars: 0}

  all four oases numbered 39 and 40 are in play:
    modules: [gems, second-hand]
    run: nothing
    expect:
      count(every oasis where not in_box(it)): 34

  and each scores in its own way:
    modules: [gems, second-hand]
    given:
      my oases: [gems/39, gems/40, second-hand/39, second-hand/40]
      my stored_gems: [green, green, green]
      my scrolls: [13]
      marked_scrolls: [13]
      marked_oases: [gems/39]
    run: nothing
    expect:
      oasis."gems/39".score: 3
      oasis."gems/40".score: 2
      oasis."second-hand/39".score: 4
      oasis."second-hand/40".score: 5

  a slot that is filled again gives no second gem:
    modules: [gems, second-hand]
    given:
      my hidden_gems[oasis_slot]: green
      do: for each slot in top(every slot, 3) do set my track[slot] to oasis.03
    run: take_oasis(01), offer_oasis, take_oasis(02)
    expect: {"my track[4]": 02, my gems: [green]}

  scroll 77 stays spent for whoever buys it:
    modules: [experts, second-hand]
    given:
      my scrolls: [77]
      experts_on_show: [river, water]
      expert_keshis_on_display: 2
      player2.grey: 1
      player2.dinars: 3
    run: hire_expert, offer_scroll, as player2 do (buy_used_scroll, hire_expert)
    moves: [river, pay by scroll.77, tag 1]
    offered: []
    expect: {player2.scrolls: [77], player2.experts: [water], player2.water: 0}
