# The exchange offices. Each takes 3 purple, 2 yellow and 1 orange here, so that its rates can be told apart.
format: 1
game: marrakesh
players: 2
given: {my purple: 4, my yellow: 4, my orange: 4}
run: repeat 6 times exchange
scenarios:
  the souk action exchanges exactly one goods keshi:
    given: {current_office: 1}
    run: sector_action(souk)
    moves: [exchange, yellow]
    offered: []
    change: {my yellow: -1, my water: +2}

  office 1 gives dates for purple, water for yellow and dinars for orange:
    given: {current_office: 1}
    moves: [purple, purple, purple, yellow, yellow, orange]
    change: {my dates: +6, my water: +4, my dinars: +2}

  office 2 gives dates for purple, dinars for yellow and water for orange:
    given: {current_office: 2}
    moves: [purple, purple, purple, yellow, yellow, orange]
    change: {my dates: +6, my dinars: +4, my water: +2}

  office 3 gives water for purple, dates for yellow and dinars for orange:
    given: {current_office: 3}
    moves: [purple, purple, purple, yellow, yellow, orange]
    change: {my water: +6, my dates: +4, my dinars: +2}

  office 4 gives water for purple, dinars for yellow and dates for orange:
    given: {current_office: 4}
    moves: [purple, purple, purple, yellow, yellow, orange]
    change: {my water: +6, my dinars: +4, my dates: +2}

  office 5 gives dinars for purple, dates for yellow and water for orange:
    given: {current_office: 5}
    moves: [purple, purple, purple, yellow, yellow, orange]
    change: {my dinars: +6, my dates: +4, my water: +2}

  office 6 gives dinars for purple, water for yellow and dates for orange:
    given: {current_office: 6}
    moves: [purple, purple, purple, yellow, yellow, orange]
    change: {my dinars: +6, my water: +4, my dates: +2}
