format: 1
game: marrakesh
modules: [caravanserai, experts]
players: 2

scenarios:
  the toll is paid at a threshold:
    given: {my scrolls: [toll]}
    run: cross_threshold(palace)
    change: {my dates: +1, my points: +1}

  the ferry sails 4 steps:
    run: take_scroll(ferry)
    moves: [sail]
    change: {my fisherman: +4}

  the guild scores 3 for each unused expert:
    given:
      my ready_experts: [expert.river, expert.mosque]
    run: nothing
    expect: {guild.score: 6}

  scroll 20 gives 3 dinars:
    run: take_scroll(scroll.20)
    change: {my dinars: +3}
