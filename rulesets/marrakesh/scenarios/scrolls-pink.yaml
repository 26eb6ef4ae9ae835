# Scrolls 43 to 60. The rulebook's examples for 44, 47, 51 and 59 are in examples.yaml.
format: 1
game: marrakesh
players: 2
scenarios:
  scroll 43 deploys any 2 keshis:
    run: take_scroll(43)
    moves: [gain white, gain black]
    offered: []
    change: {my white: +1, my black: +1}

  scroll 44 is a choice for a player who can pay as usual:
    given: {my scrolls: 44, my provisions: [02, 10], my dates: 4}
    run: provide
    moves:
      - offered: [pay as usual, pay by scroll.44]
      - pay by scroll.44
      - pay date
      - pay date
    expect: {my dinars: 0, my dates: 2, my water: 1, my points: 10}

  scroll 44 needs its dinar:
    given: {my scrolls: 44, my provisions: 03, my dinars: 0, my dates: 5}
    run: provide
    offered: []
    change: {my points: -3}

  scroll 45 claims an oasis for any one resource:
    given: {my scrolls: 45, "my discovered[right_3]": 05}
    run: sector_action(sahara)
    moves: [oasis, pay dinar]
    change: {my dinars: -1, my dates: 0, my water: 0, count(my oases): +1}

  scroll 46 exchanges several times in one action:
    given: {my scrolls: 46, current_office: 1, my purple: 2, my orange: 1}
    run: sector_action(souk)
    moves: [exchange, orange, exchange, exchange]
    change: {my dinars: +2, my dates: +4}

  scroll 47 goes by the printed threes, and scroll 31 adds a time:
    given: {my scrolls: 31, my disc: 5}
    run: take_scroll(47)
    change: {my dates: +4, my water: +4, my points: 0, my fisherman: 0}

  scroll 48 adds one step to a move:
    given: {my scrolls: 48}
    run: climb(palace, 1)
    moves:
      - offered: [extra step, skip]
      - extra step
    offered: []
    change: {"my stair[palace]": +2}

  scroll 49 scores 2 past the top of the mosque only:
    given: {my scrolls: 49, "my stair[mosque]": 15, "my stair[palace]": 15}
    run: climb(mosque, 3), climb(palace, 1)
    change: {my points: +7}

  scroll 50 gives 2 points when an assistant does the action beside a vendor:
    given: {my scrolls: 50, my vendors: [orchard], my red: 1}
    run: use_assistant(orchard)
    moves: [action]
    change: {my points: +2, my water: +1}

  scroll 50 gives nothing for deploying, without a vendor, or for a granted action:
    given: {my scrolls: 50, my vendors: [mosque], my red: 1}
    run: use_assistant(mosque), use_assistant(orchard), sector_action(mosque)
    moves: [deploy, action]
    change: {my points: 0}

  scroll 51 goes by the printed ones, and scroll 31 adds a time:
    given: {my scrolls: [31, 51], my disc: 2}
    run: sector_action(main_square)
    change: {my water: +2, my dates: +2, "my stair[palace]": +2}

  scroll 52 scores 2 past the top of the palace only:
    given: {my scrolls: 52, "my stair[mosque]": 15, "my stair[palace]": 15}
    run: climb(mosque, 1), climb(palace, 3)
    change: {my points: +7}

  scroll 53 does any sector's action:
    given: {my turquoise: 3}
    run: take_scroll(53)
    moves:
      - offered: [river, orchard, main_square, souk, mosque, palace, madrasa, medina, sahara]
      - river
    change: {my fisherman: +3}

  scroll 54 gives a new entertainer its neighbours' bonuses, around the ring:
    given: {my scrolls: 54}
    run: gain 1 pink
    moves: [goods_space, purple]
    change: {my purple: +1, my fisherman: +1, my dates: +1}

  scroll 55 climbs 3 steps on each staircase, in either order:
    run: take_scroll(55)
    moves:
      - staircase palace
      - offered: [palace_dinars, river_step]
      - palace_dinars
      - black
    change: {"my stair[mosque]": +3, "my stair[palace]": +3, my dinars: +3, my black: +1}

  scroll 56 scores 2 past the jetty:
    given: {my scrolls: 56, my fisherman: 15}
    run: sail(3)
    change: {my points: +6}

  scroll 57 gives 3 water and a vendor in the souk, which doesn't pay in that turn:
    run: take_scroll(57), use_assistant(souk)
    moves: [deploy, purple]
    change: {my water: +3, my red: +1}
    expect: {my vendors: [souk]}

  scroll 57's vendor pays each souk assistant from the next turn on:
    given:
      do: take_scroll(57)
      my assistants: [souk, souk, souk]
    run: turn(assisting)
    moves: [action, action, action]
    change: {my water: +3}

  scroll 57 has room beside eight other vendors:
    given:
      my vendors: [river, orchard, main_square, mosque, palace, madrasa, medina, sahara]
      my red: 8
    run: take_scroll(57)
    expect: {my red: 9}

  scroll 57 puts no second vendor in the souk:
    given: {my vendors: [souk], my red: 1}
    run: take_scroll(57)
    change: {my red: 0, my water: +3}

  scroll 58 takes an orange scroll for a date, without scholars:
    given: {"scroll_on_top[orange, 1]": 63}
    run: take_scroll(58)
    moves: [scroll 63]
    change: {my dates: -1}
    expect: {my scrolls: [58, 63]}

  scroll 58 lapses without a date:
    given: {my dates: 0}
    run: take_scroll(58)
    offered: []
    expect: {my scrolls: 58}

  scroll 59 takes all five bonuses of a line, but no threshold's dinar:
    given: {"my stair[palace]": 4, "my stair[mosque]": 12}
    run: take_scroll(59)
    change: {my dinars: +1, my points: +5, my turquoise: +1, my grey: +1, my yellow: +1}

  scroll 60 takes a rapid's bonus twice:
    given: {my scrolls: 60, my fisherman: 5}
    run: river_bonus
    moves: [rapid 2, gain dinar, gain date]
    change: {my dinars: +1, my dates: +1, my points: 0}
