format: 1
game: asara
modules: [asara-solo]
as: architect

scenarios:
  the architect shops where the plan says, for what fits the sections in stock:
    given:
      next_plan: [crowns]
      my screen: [red_base]
      display[turret]: [white_turret, red_turret, brown_turret]
    run: turn
    expect: {my screen: [red_base, red_turret]}
    to_move: none

  short of money, the architect goes to the bank:
    given: {my asari: 7}
    run: turn
    change: {my asari: +12}

  with four sections in stock, the architect builds all that it can:
    given: {my screen: [red_base, red_turret, red_trunk, white_trunk]}
    run: turn
    expect: {my screen: [white_trunk]}
    change: {my points: +3}
