# What each line between a palace and a mosque segment offers, and one of its bonuses taken.
format: 1
game: marrakesh
players: 2
run: take_line(segment_on(palace), segment_on(mosque), 1)
scenarios:
  palace 1, mosque 1:
    offered: []
    change: {my points: 0, resources_held: 0, my fisherman: 0}

  palace 1, mosque 2:
    given: {"my stair[palace]": 0, "my stair[mosque]": 3}
    moves: [offered: [mosque_points, river_step], river_step]
    change: {my fisherman: +1}

  palace 1, mosque 3:
    given: {"my stair[palace]": 0, "my stair[mosque]": 7}
    moves: [offered: [mosque_points, date, beige], beige]
    change: {my beige: +1}

  palace 1, mosque 4:
    given: {"my stair[palace]": 0, "my stair[mosque]": 11}
    moves: [offered: [mosque_points, water, pink, purple], pink, date_space]
    change: {my pink: +1}

  palace 1, mosque 5:
    given: {"my stair[palace]": 0, "my stair[mosque]": 15}
    moves: [offered: [mosque_points, brown, white, orange], orange]
    change: {my orange: +1}

  palace 2, mosque 1:
    given: {"my stair[palace]": 3, "my stair[mosque]": 0}
    moves: [offered: [palace_dinars, river_step], palace_dinars]
    change: {my dinars: +1}

  palace 2, mosque 2:
    given: {"my stair[palace]": 3, "my stair[mosque]": 3}
    moves: [offered: [palace_dinars, mosque_points, water, black], black]
    change: {my black: +1}

  palace 2, mosque 3:
    given: {"my stair[palace]": 3, "my stair[mosque]": 7}
    moves: [offered: [palace_dinars, mosque_points, red, green], red, river]
    change: {my red: +1}

  palace 2, mosque 4:
    given: {"my stair[palace]": 3, "my stair[mosque]": 11}
    moves: [offered: [palace_dinars, mosque_points, turquoise, grey, yellow], turquoise]
    change: {my turquoise: +1}

  palace 2, mosque 5:
    given: {"my stair[palace]": 3, "my stair[mosque]": 15}
    moves: [offered: [palace_dinars, mosque_points, pink, beige, any_keshi], any_keshi, gain white]
    change: {my white: +1}

  palace 3, mosque 1:
    given: {"my stair[palace]": 7, "my stair[mosque]": 0}
    moves: [offered: [palace_dinars, water, grey], water]
    change: {my water: +1}

  palace 3, mosque 2:
    given: {"my stair[palace]": 7, "my stair[mosque]": 3}
    moves: [offered: [palace_dinars, mosque_points, date, turquoise], date]
    change: {my dates: +1}

  palace 3, mosque 3:
    given: {"my stair[palace]": 7, "my stair[mosque]": 7}
    moves: [offered: [palace_dinars, mosque_points, brown, purple], brown, left_1]
    change: {my brown: +1}

  palace 3, mosque 4:
    given: {"my stair[palace]": 7, "my stair[mosque]": 11}
    moves: [offered: [palace_dinars, mosque_points, white, orange, red], white]
    change: {my white: +1}

  palace 3, mosque 5:
    given: {"my stair[palace]": 7, "my stair[mosque]": 15}
    moves: [offered: [palace_dinars, mosque_points, any_keshi], palace_dinars]
    change: {my dinars: +2}

  palace 4, mosque 1:
    given: {"my stair[palace]": 11, "my stair[mosque]": 0}
    moves: [offered: [palace_dinars, date, green, orange], green]
    change: {my green: +1}

  palace 4, mosque 2:
    given: {"my stair[palace]": 11, "my stair[mosque]": 3}
    moves: [offered: [palace_dinars, mosque_points, black, beige, purple], purple]
    change: {my purple: +1}

  palace 4, mosque 3:
    given: {"my stair[palace]": 11, "my stair[mosque]": 7}
    moves: [offered: [palace_dinars, mosque_points, pink, brown, yellow], yellow]
    change: {my yellow: +1}

  palace 4, mosque 4:
    given: {"my stair[palace]": 11, "my stair[mosque]": 11}
    moves: [offered: [palace_dinars, mosque_points, any_keshi], palace_dinars]
    change: {my dinars: +3}

  palace 4, mosque 5:
    given: {"my stair[palace]": 11, "my stair[mosque]": 15}
    moves: [offered: [palace_dinars, mosque_points, two_alike], two_alike, black]
    change: {my black: +2}

  palace 5, mosque 1:
    given: {"my stair[palace]": 15, "my stair[mosque]": 0}
    moves: [offered: [palace_dinars, red, black, yellow], palace_dinars]
    change: {my dinars: +4}

  palace 5, mosque 2:
    given: {"my stair[palace]": 15, "my stair[mosque]": 3}
    moves: [offered: [palace_dinars, mosque_points, grey, green, any_keshi], grey]
    change: {my grey: +1}

  palace 5, mosque 3:
    given: {"my stair[palace]": 15, "my stair[mosque]": 7}
    moves: [offered: [palace_dinars, mosque_points, any_keshi], mosque_points]
    change: {my points: +3}

  palace 5, mosque 4:
    given: {"my stair[palace]": 15, "my stair[mosque]": 11}
    moves: [offered: [palace_dinars, mosque_points, two_alike], mosque_points]
    change: {my points: +5}

  palace 5, mosque 5:
    given: {"my stair[palace]": 15, "my stair[mosque]": 15}
    moves: [offered: [palace_dinars, mosque_points, two_alike], mosque_points]
    change: {my points: +7}
