format: 1
game: marrakesh
modules: [gems]
players: 2
run: draw_gem
scenarios:
  # Set-up

  there are 56 gems:
    run: nothing
    expect:
      count(every gem where it.colour is hue) for hue in every gem_colour: [16, 14, 12, 10, 4]

  set-up lays gems out for each of three players:
    players: 3
    run: setup
    expect:
      count(trader): 3
      count(river_gems): 1
      count(stair_gems[staircase]) for staircase in every staircase: [3, 3]
      count(player3.hidden_gems[place]) for place in every hiding_place: [1, 1, 1, 1, 1, 1, 1]
      count(gem_supply): 25
    sees: {player2: [trader, river_gems, "stair_gems[palace]"]}
    cannot_see: {player1: [gem_supply, "player1.hidden_gems[souk_gate]"]}

  the trader draws until three colours show, and the rest go back:
    given: {do: move trader to gem_supply, top of gem_supply: [red, red, blue, red, green]}
    run: stock_trader
    change: {count(gem_supply): -3}
    expect: {trader: [red, blue, green]}

  a player orders the two gems on the disc, and puts them before a lone spectator:
    given: {my disc_gems: [], top of gem_supply: [red, blue]}
    run: set_disc
    moves: [section 1, blue, {offered: [section 2, section 5, section 7]}, section 5]
    expect: {my disc_gems: [blue, red], my gem_section: 5}
    sees: {player2: player1.disc_gems}

  # Finding gems

  choosing the bonus of the gems' section brings the top one:
    given: &on_the_disc
      my disc: 2
      my gem_section: 2
      my disc_gems: [orange, green]
      my pink: 2
      my entertainers: [date_space, dinar_space]
    run: sector_action(main_square)
    moves: [date_space]
    change: {my dates: +1}
    expect: {my stored_gems: [orange], my disc_gems: [green]}

  another section brings no gem:
    given: *on_the_disc
    run: sector_action(main_square)
    moves: [dinar_space]
    expect: {my gems: []}

  that bonus brings no gem outside the main-square action:
    given: {<<: *on_the_disc, my disc: 1}
    run: take_scroll(70)
    change: {my dates: +1}
    expect: {my gems: []}

  the first to reach river space 9 takes its gem:
    given: {my fisherman: 7, player2.fisherman: 8, river_gems: [green]}
    run: sail(1), (as player2 do sail(1)), sail(2)
    expect: {player1.gems: [], player2.gems: [green]}

  passing space 9 takes all that lies there:
    given: {my fisherman: 8, river_gems: [green, orange]}
    run: sail(3)
    expect: {my gems: [green, orange]}

  a new season adds a gem to one that nobody reached:
    run: prepare_season
    expect: {count(river_gems): 2}

  palace step 12 gives a choice of one gem:
    given: {"my stair[palace]": 11, "stair_gems[palace]": [green, orange]}
    run: climb(palace, 3)
    moves: [orange]
    expect: {my gems: [orange], "stair_gems[palace]": [green]}

  mosque step 9 gives one, and step 8 none:
    given: {"my stair[mosque]": 7, "player2.stair[mosque]": 7, "stair_gems[mosque]": [green, orange]}
    run: (as player2 do climb(mosque, 1)), climb(mosque, 2)
    moves: [green]
    expect: {player1.gems: [green], player2.gems: []}

  palace step 11 gives none:
    given: {"my stair[palace]": 10}
    run: climb(palace, 1)
    moves: [palace_dinars]
    expect: {my gems: []}

  the line between the third segments adds a gem to its bonus, once:
    given: {"my stair[palace]": 6, "my stair[mosque]": 7, "my hidden_gems[third_line]": green}
    run: climb(palace, 1), take_line(3, 3, 1)
    moves: [purple, purple]
    change: {my purple: +2}
    expect: {my gems: [green]}

  scroll 59 finds the gem of that line too:
    given: {"my stair[palace]": 7, "my stair[mosque]": 7, "my hidden_gems[third_line]": green}
    run: take_scroll(59)
    moves: [left_1]
    expect: {my gems: [green]}

  other lines have no gem:
    run: take_line(3, 2, 1), take_line(2, 3, 1)
    moves: [palace_dinars, palace_dinars]
    expect: {my gems: []}

  the fourth slot of the oasis track has a gem under its keshi:
    given: {"my hidden_gems[oasis_slot]": green, "my slot_keshi[3]": black, "my slot_keshi[4]": white}
    run: fill_slot(3, 01), fill_slot(4, 02)
    moves: [deploy, {expect: {my gems: []}}, deploy]
    change: {my white: +1}
    expect: {my gems: [green]}

  the last oasis on the left and the second on the right hide gems:
    given: {"my hidden_gems[left_path]": green, "my hidden_gems[right_path]": orange}
    run: repeat 6 times gain 1 brown
    moves:
      - left_1
      - left_2
      - right_1
      - expect: {my gems: []}
      - right_2
      - expect: {my gems: [orange]}
      - left_3
    expect: {my gems: [orange, green]}

  a guard at the souk's gate finds a gem:
    given: {my beige: 2, "gates_for_sale[0]": [black, black], "my hidden_gems[souk_gate]": green}
    run: sector_action(medina)
    moves: [buy_gate, workshop 0, river, {expect: {my gems: []}}, buy_gate, workshop 0, souk]
    expect: {my gems: [green]}

  the fourth and the seventh date picker find gems:
    given: {my green: 2, "my hidden_gems[fourth_picker]": green, "my hidden_gems[seventh_picker]": orange}
    run: may repeat "deploy" gain 1 green
    moves:
      - deploy
      - expect: {my gems: []}
      - deploy
      - expect: {my gems: [green]}
      - deploy
      - deploy
      - expect: {my gems: [green]}
      - deploy
    expect: {my gems: [green, orange]}

  a fourth picker that is deployed again finds nothing:
    given: {my green: 3, "my hidden_gems[fourth_picker]": green}
    run: gain 1 green, return_keshi(green), gain 1 green
    expect: {my gems: [green]}

  a draw from an empty supply lapses:
    given: {gem_supply: []}
    expect: {my gems: []}

  # The necklace

  G2 a yellow gem on space 12 beside 9 and 11:
    given: {my filled: [9, 11], top of gem_supply: yellow}
    moves: [setting 12, purple]
    change: {my points: +1, my purple: +1, "my stair[palace]": +1}

  the layout of the necklace:
    run: nothing
    expect:
      setting.colour for setting in every setting:
        [yellow, blue, red, yellow, red, yellow, blue, green, red, green, blue, yellow, orange]
      setting.row for setting in every setting: [1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5]
      link.ends for link in every link:
        [[1, 5], [2, 6], [3, 7], [5, 8], [6, 9], [8, 10], [9, 12], [11, 12],
         [2, 5], [3, 6], [4, 7], [6, 8], [7, 9], [8, 11], [9, 11], [10, 13], [11, 13], [12, 13]]

  a first gem must go on a start space, and scores 1:
    given: {top of gem_supply: yellow}
    moves: [{offered: [setting 1, setting 4]}, setting 4]
    change: {my points: +1}
    expect: {my necklace: [yellow], my filled: [4]}

  a later one may go on a free start space or beside a set gem:
    given: {my filled: [1, 3], top of gem_supply: yellow}
    moves: [{offered: [setting 4, setting 6]}, setting 6]
    about: The link from 3 is plain, and the one from 2 leads to no gem.
    change: {my points: +1, resources_held: 0}

  a gem that can't be set is stored, and stays there:
    given: {my filled: [2, 3], top of gem_supply: [green, red]}
    run: draw_gem, draw_gem
    change: {my points: +1}
    expect: {my filled: [2, 3, 5], my stored_gems: [green]}

  link 1-5 gives a date:
    given: {my filled: [1], top of gem_supply: red}
    moves: [setting 5]
    change: {my points: +1, my dates: +1}

  link 2-6 gives a water:
    given: {my filled: [2], top of gem_supply: yellow}
    moves: [setting 6]
    change: {my points: +1, my water: +1}

  link 3-7 gives a dinar, from either end:
    given: {my filled: [7], top of gem_supply: red}
    moves: [setting 3]
    change: {my points: +1, my dinars: +1}

  link 5-8 gives a river step, and more can be bought:
    given: {my filled: [5], top of gem_supply: green}
    moves: [buy_river_step]
    change: {my fisherman: +2, my water: -1}

  link 6-9 gives 2 points:
    given: {my filled: [6], top of gem_supply: red}
    moves: [setting 9]
    change: {my points: +3}

  link 8-10 gives a mosque step:
    given: {my filled: [8], top of gem_supply: green}
    change: {my points: +1, "my stair[mosque]": +1}

  # The trader

  one stored gem sells for 2 dinars, on top of the souk action:
    given: {my stored_gems: [green], my purple: 1, current_office: 1}
    run: sector_action(souk)
    moves: [sell_one, exchange]
    change: {my dinars: +2, my dates: +2}
    expect: {my stored_gems: []}

  the trader also deals after the action:
    given: {my stored_gems: [green], my purple: 1, current_office: 1}
    run: sector_action(souk)
    moves: [exchange, sell_one]
    change: {my dinars: +2, my dates: +2}

  an assistant that deploys a keshi doesn't meet the trader:
    given: {my stored_gems: [green]}
    run: use_assistant(souk)
    moves: [deploy, purple]
    offered: []

  a set gem can't be sold, and two gems must be alike:
    given: {my necklace: [red, red], my filled: [3, 5], my stored_gems: [red, green]}
    run: sector_action(souk)
    legal: [sell_one]
    illegal: [sell_two]

  two blue gems sell for a fish:
    given: {my stored_gems: [blue, blue]}
    run: sector_action(souk)
    moves: [sell_two]
    change: {my turquoise: +1, my dinars: 0, count(my stored_gems): -2}

  two red gems sell for a vendor:
    given: {my stored_gems: [red, red]}
    run: sector_action(souk)
    moves: [sell_two, river]
    change: {my red: +1}

  two green gems sell for a date picker:
    given: {my stored_gems: [green, green]}
    run: sector_action(souk)
    moves: [sell_two]
    change: {my green: +1}

  two yellow gems sell for two different goods:
    given: {my stored_gems: [yellow, yellow]}
    run: sector_action(souk)
    moves: [sell_two, purple, {offered: [another yellow, another orange]}, orange]
    change: {my purple: +1, my orange: +1}

  two orange gems do too:
    given: {my stored_gems: [orange, orange]}
    run: sector_action(souk)
    moves: [sell_two, yellow, purple]
    change: {my purple: +1, my yellow: +1}

  a gem that can be set costs 3 dinars:
    given: {trader: [blue, red, green], my dinars: 3}
    run: sector_action(souk)
    moves: [buy_one, {offered: [gem blue, gem red]}, blue]
    change: {my dinars: -3, my points: +1}
    expect: {my necklace: [blue], trader: [red, green]}

  or two alike goods:
    given: {trader: [blue], my purple: 2, my yellow: 1}
    run: sector_action(souk)
    moves: [buy_one]
    change: {my purple: -2, my yellow: 0, my dinars: 0, count(my necklace): +1}

  2 dinars and two different goods buy no gem:
    given: {trader: [blue], my dinars: 2, my purple: 1, my yellow: 1}
    run: sector_action(souk)
    illegal: [buy_one]

  scroll 33 lets dates and water pay for a gem:
    given: {trader: [blue], my scrolls: [33], my dinars: 0, my dates: 3, my water: 0}
    run: sector_action(souk)
    moves: [buy_one]
    change: {my dates: -3, count(my necklace): +1}

  a souk action that a scroll grants meets the trader too:
    given: {my stored_gems: [green]}
    run: take_scroll(53)
    moves: [souk, sell_one]
    change: {my dinars: +2}

  one sale and one purchase a turn, whatever the assistants:
    given: {my assistants: [souk, souk], my stored_gems: [green, green, green], trader: [blue, red], my dinars: 9}
    run: turn(assisting)
    moves: [action, sell_one, buy_one, blue, action]
    illegal: [sell_one, sell_two, buy_one]
    change: {my dinars: -1}

  a sold gem can be bought only when the turn is over:
    given: {my assistants: [souk], my stored_gems: [blue], trader: []}
    run: turn(assisting)
    moves: [action, sell_one]
    illegal: [buy_one]
    expect: {trader: [blue]}

  # The end

  G3 five colours, three full rows and five leftovers:
    given:
      my necklace: [yellow, red, yellow, blue, green, red, blue, orange]
      my filled: [1, 5, 6, 7, 8, 9, 11, 13]
      my stored_gems: [green, green]
    run: final_scoring
    change: {my points: +26}

  colours score 1, 3, 6, 10 or 15:
    run: nothing
    expect:
      colour_points[colours] for colours in 0..5: [0, 1, 3, 6, 10, 15]

  the first and the fourth row score 4 each:
    given: {my filled: [1, 2, 3, 4, 10, 11, 12], my dates: 0, my water: 0}
    run: final_scoring
    change: {my points: +8}

  a stored gem is a leftover, and no colour:
    given: {my necklace: [red], my filled: [3], my stored_gems: [green]}
    run: final_scoring
    change: {my points: +3}

  # Scrolls and oases

  the new scrolls lie in the stacks of their tiers:
    run: nothing
    expect:
      scroll.tier for scroll in [scroll.73, scroll.74, scroll.75, scroll.76]: [grey, yellow, pink, orange]
      sum(shelf_height(grey, shelf) for shelf in every shelf): 22

  scroll 73 draws a gem:
    given: {top of gem_supply: [blue, red]}
    run: take_scroll(73)
    expect: {my necklace: [blue]}

  scroll 74 draws one and swaps a stored gem, and the new one is set:
    given: {top of gem_supply: green, trader: [blue, red]}
    run: take_scroll(74)
    moves: [swap_gem, blue]
    change: {my points: +1}
    expect: {my necklace: [blue], my stored_gems: [], trader: [red, green]}

  scroll 75 draws two:
    given: {top of gem_supply: [blue, green, red]}
    run: take_scroll(75)
    expect: {my gems: [blue, green]}

  scroll 76 draws one, takes one of the trader's and swaps:
    given: {top of gem_supply: green, trader: [blue, red, orange]}
    run: take_scroll(76)
    moves: [orange, swap_gem, given green, blue]
    expect: {my necklace: [blue], my stored_gems: [orange], trader: [red, green]}

  oases 39 and 40 count gems and their colours, set or stored:
    given: {my necklace: [red, blue], my stored_gems: [red, green, green]}
    run: nothing
    expect: {oasis.39.score: 5, oasis.40.score: 6}

  oasis 39 gives 15 at most:
    given: {do: draw 16 from gem_supply to my stored_gems}
    run: nothing
    expect: {oasis.39.score: 15}
