# Scrolls 01 to 21.
format: 1
game: marrakesh
players: 2
scenarios:
  scroll 01 deploys a turquoise keshi:
    run: take_scroll(01)
    change: {my turquoise: +1}

  scroll 02 deploys a green keshi:
    run: take_scroll(02)
    change: {my green: +1}

  scroll 03 deploys a pink keshi:
    run: take_scroll(03)
    moves: [date_space]
    change: {my pink: +1}

  scroll 04 deploys a black keshi:
    run: take_scroll(04)
    change: {my black: +1}

  scroll 05 deploys a white keshi:
    run: take_scroll(05)
    change: {my white: +1}

  scroll 06 deploys a grey keshi:
    run: take_scroll(06)
    change: {my grey: +1}

  scroll 07 deploys a beige keshi:
    run: take_scroll(07)
    change: {my beige: +1}

  scroll 08 deploys a brown keshi:
    run: take_scroll(08)
    moves: [left_1]
    change: {my brown: +1}

  scroll 09 deploys a red keshi:
    run: take_scroll(09)
    moves: [river]
    change: {my red: +1}

  scroll 10 deploys a purple keshi:
    run: take_scroll(10)
    change: {my purple: +1}

  scroll 11 deploys a yellow keshi:
    run: take_scroll(11)
    change: {my yellow: +1}

  scroll 12 deploys an orange keshi:
    run: take_scroll(12)
    change: {my orange: +1}

  scroll 13 gives a water at each threshold:
    given: {my scrolls: 13}
    run: climb(mosque, 3), climb(palace, 3)
    moves: [mosque_points, mosque_points]
    change: {my water: +2}

  scroll 14 gives a date at each threshold:
    given: {my scrolls: 14}
    run: climb(mosque, 3), climb(palace, 3)
    moves: [mosque_points, mosque_points]
    change: {my dates: +2}

  scroll 15 gives another dinar at each threshold:
    given: {my scrolls: 15}
    run: climb(mosque, 3), climb(palace, 3)
    moves: [mosque_points, mosque_points]
    change: {my dinars: +4}

  scroll 16 gives a river step at each threshold:
    given: {my scrolls: 16}
    run: climb(mosque, 3), climb(palace, 3)
    moves: [mosque_points, mosque_points]
    change: {my fisherman: +2}

  scroll 17 gives the bonus of the rapid crossed, at once:
    given: {my scrolls: 17, my fisherman: 4, my water: 0}
    run: sail(1)
    moves: [gain water, buy_river_step]
    change: {my fisherman: +2, my points: 0}

  scroll 18 gives another resource with each exchange:
    given: {my scrolls: 18, current_office: 1, my purple: 1}
    run: sector_action(souk)
    moves: [exchange, gain water]
    change: {my dates: +2, my water: +1}

  scroll 19 gives 2 water:
    run: take_scroll(19)
    change: {my water: +2}

  scroll 20 gives 2 dinars:
    run: take_scroll(20)
    change: {my dinars: +2}

  scroll 21 gives 3 dates:
    run: take_scroll(21)
    change: {my dates: +3}

  a scroll works only for its owner:
    given: {player2.scrolls: 13}
    run: climb(mosque, 3)
    moves: [mosque_points]
    change: {my water: 0, player2.water: 0}
