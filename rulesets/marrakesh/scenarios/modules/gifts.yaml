format: 1
game: marrakesh
modules: [gifts]
players: 2
given:
  luxury_on_top[1]: dagger_1    # 3 goods, 7 points, on a stack of 2
  luxury_on_top[2]: necklace_1  # 5 goods, 13 points, on a stack of 3
  luxury_on_top[3]: oil_lamp_1  # 4 goods, 10 points, on a stack of 1
  luxury_on_top[4]: dagger_2    # 3 goods, 7 points, on a stack of 4
  luxury_on_top[5]: necklace_2  # 5 goods, 13 points, on a stack of 3
  luxury_pile[1]: [slipper_1]
  luxury_pile[2]: [slipper_2, slipper_3]
  luxury_pile[3]: []
  luxury_pile[4]: [tajine_1, tajine_2, tajine_3]
  luxury_pile[5]: [slipper_4, slipper_5]
  my purple: 9
  my yellow: 9
  my orange: 9
run: buy_luxury
scenarios:
  ten gifts have a stack of their own, with the top one face up:
    run: setup
    expect:
      count(gift_on_top): 1
      count(gift_pile): 9
      stall_height(stall) for stall in every stall: [5, 5, 5, 5, 5]
    cannot_see: {player1: gift_pile}

  one of the dearest goods earns a mosque step:
    given: {gift_on_top: dearest}
    moves: [necklace_2]
    change: {my points: +14, "my stair[mosque]": +1}

  one of the cheapest earns a river step:
    given: {gift_on_top: cheapest}
    moves: [dagger_2]
    change: {my points: +8, my fisherman: +1}

  the rightmost stack earns a water:
    given: {gift_on_top: rightmost}
    moves: [necklace_2]
    change: {my points: +14, my water: +1}

  the leftmost stack earns a date:
    given: {gift_on_top: leftmost}
    moves: [dagger_1]
    change: {my points: +8, my dates: +1}

  the middle stack earns a date:
    given: {gift_on_top: middle}
    moves: [oil_lamp_1]
    change: {my points: +11, my dates: +1}

  one of the smallest stacks earns a dinar:
    given: {gift_on_top: smallest}
    moves: [oil_lamp_1]
    change: {my points: +11, my dinars: +1}

  one of the tallest stacks, before the tile leaves it, earns a dinar:
    given: {gift_on_top: tallest, "luxury_pile[4]": [tajine_1, tajine_2]}
    moves: [necklace_1]
    change: {my points: +14, my dinars: +1}

  a kind that the player has earns a palace step:
    given: {gift_on_top: familiar, my luxuries: [dagger_3]}
    moves: [dagger_1]
    change: {my points: +8, "my stair[palace]": +1}

  a third kind earns a river step, and a gift is no kind:
    given: {gift_on_top: third_kind, my luxuries: [dagger_3, dagger_4, tajine_4, middle]}
    moves: [oil_lamp_1]
    change: {my points: +11, my fisherman: +1}

  a stack as tall as another earns a water:
    given: {gift_on_top: level}
    moves: [necklace_1]
    change: {my points: +14, my water: +1}

  which stacks earn which gift:
    given: {my luxuries: [dagger_3, tajine_4]}
    run: nothing
    expect:
      every stall where dearest.earned_by(top(luxury_on_top[it]), it): [2, 5]
      every stall where cheapest.earned_by(top(luxury_on_top[it]), it): [1, 4]
      every stall where rightmost.earned_by(top(luxury_on_top[it]), it): [5]
      every stall where leftmost.earned_by(top(luxury_on_top[it]), it): [1]
      every stall where middle.earned_by(top(luxury_on_top[it]), it): [3]
      every stall where smallest.earned_by(top(luxury_on_top[it]), it): [3]
      every stall where tallest.earned_by(top(luxury_on_top[it]), it): [4]
      every stall where familiar.earned_by(top(luxury_on_top[it]), it): [1, 4]
      every stall where third_kind.earned_by(top(luxury_on_top[it]), it): [2, 3, 5]
      every stall where level.earned_by(top(luxury_on_top[it]), it): [2, 5]

  a first tile isn't of a kind that the player has, and the gift stays:
    given: {gift_on_top: familiar}
    moves: [dagger_1]
    change: {my points: +7}
    expect: {gift_on_top: [familiar]}

  a fourth kind isn't the third:
    given: {gift_on_top: third_kind, my luxuries: [dagger_3, tajine_4, necklace_3]}
    moves: [oil_lamp_1]
    change: {my points: +10}

  an empty stack isn't the smallest:
    given: {gift_on_top: smallest, "luxury_on_top[3]": []}
    moves: [dagger_1]
    change: {my points: +8}

  the leftmost place stays where it is when it is empty:
    given: {gift_on_top: leftmost, "luxury_on_top[1]": [], "luxury_pile[1]": []}
    moves: [necklace_1]
    change: {my points: +13}

  a free luxury good earns a gift too:
    given: {gift_on_top: leftmost}
    run: take_free_luxury(luxuries_on_offer)
    moves: [dagger_1]
    change: {my points: +8, my purple: 0}

  the next gift shows only when the turn is over, even with scroll 34:
    given: {gift_on_top: leftmost, top of gift_pile: rightmost, my scrolls: 34, my assistants: [souk]}
    run: turn(assisting)
    moves: [action, buy, dagger_1, buy_luxury, necklace_2]
    change: {my points: +21}
    expect: {gift_on_top: [rightmost]}

  a season's end discards the top gift:
    given: {gift_on_top: leftmost, top of gift_pile: rightmost}
    run: season_end
    expect: {gift_on_top: [rightmost], count(gift_pile where it is leftmost): 0}

  when the stack is empty there are no more:
    given: {gift_on_top: leftmost, gift_pile: []}
    run: season_end
    expect: {gift_on_top: []}

  a gift counts as a luxury good:
    given: {gift_on_top: leftmost}
    moves: [dagger_1]
    expect: {oasis.22.score: 5, oasis.16.score: 3}
