# Buying luxury goods in the souk, and each one's price and reward.
format: 1
game: marrakesh
players: 2
given: {my purple: 3, my yellow: 3, my orange: 3}
run: sector_action(souk)
scenarios:
  a luxury good is bought with goods and kept, one to an action:
    given:
      luxury_on_top[1]: slipper_1
      luxury_on_top[2]: slipper_2
    moves: [buy, slipper_1]
    offered: []
    expect: {my luxuries: slipper_1}

  a luxury good that can't be paid for isn't offered:
    given:
      luxury_on_top[1]: necklace_1
      luxury_on_top[2]: necklace_2
      luxury_on_top[3]: slipper_1
      my purple: 2
    moves: [buy]
    legal: [necklace_2]
    illegal: [necklace_1]

  an empty stack gets the lower half of the tallest, rounded down, the leftmost of equals:
    given:
      luxury_on_top[1]: []
      luxury_pile[1]: []
      luxury_on_top[2]: tajine_1
      luxury_pile[2]: [tajine_2]
      luxury_on_top[3]: dagger_1
      luxury_pile[3]: [dagger_2, dagger_3, dagger_4, dagger_5]
      luxury_on_top[4]: oil_lamp_1
      luxury_pile[4]: [oil_lamp_2, oil_lamp_3, oil_lamp_4, oil_lamp_5]
    run: show_new_luxuries
    expect:
      luxury_on_top[1]: [dagger_4]
      luxury_pile[1]: [dagger_5]
      luxury_pile[3]: [dagger_2, dagger_3]

  slipper 1:
    given: {"luxury_on_top[1]": slipper_1}
    moves: [buy, slipper_1]
    change: {my purple: 0, my yellow: 0, my orange: -1, my points: +2, my water: +1}

  slipper 2:
    given: {"luxury_on_top[1]": slipper_2}
    moves: [buy, slipper_2]
    change: {my purple: -1, my yellow: 0, my orange: 0, my points: +2, my dates: +1}

  slipper 3:
    given: {"luxury_on_top[1]": slipper_3}
    moves: [buy, slipper_3]
    change: {my purple: 0, my yellow: -1, my orange: 0, my points: +2, my dinars: +1}

  slipper 4:
    given: {"luxury_on_top[1]": slipper_4}
    moves: [buy, slipper_4]
    change: {my purple: -1, my yellow: 0, my orange: 0, my points: +2, my dinars: +1}

  slipper 5:
    given: {"luxury_on_top[1]": slipper_5}
    moves: [buy, slipper_5]
    change: {my purple: 0, my yellow: -1, my orange: 0, my points: +2, my water: +1}

  tajine 1:
    given: {"luxury_on_top[1]": tajine_1}
    moves: [buy, tajine_1]
    change: {my purple: -2, my yellow: 0, my orange: 0, my points: +4, my dates: +1}

  tajine 2:
    given: {"luxury_on_top[1]": tajine_2}
    moves: [buy, tajine_2]
    change: {my purple: 0, my yellow: -2, my orange: 0, my points: +4, my water: +1}

  tajine 3:
    given: {"luxury_on_top[1]": tajine_3}
    moves: [buy, tajine_3]
    change: {my purple: 0, my yellow: 0, my orange: -2, my points: +4, my dinars: +1}

  tajine 4:
    given: {"luxury_on_top[1]": tajine_4}
    moves: [buy, tajine_4]
    change: {my purple: -1, my yellow: 0, my orange: -1, my points: +4, my water: +1}

  tajine 5:
    given: {"luxury_on_top[1]": tajine_5}
    moves: [buy, tajine_5]
    change: {my purple: 0, my yellow: -1, my orange: -1, my points: +4, my dates: +1}

  dagger 1:
    given: {"luxury_on_top[1]": dagger_1}
    moves: [buy, dagger_1]
    change: {my purple: -2, my yellow: -1, my orange: 0, my points: +7}

  dagger 2:
    given: {"luxury_on_top[1]": dagger_2}
    moves: [buy, dagger_2]
    change: {my purple: 0, my yellow: -2, my orange: -1, my points: +7}

  dagger 3:
    given: {"luxury_on_top[1]": dagger_3}
    moves: [buy, dagger_3]
    change: {my purple: -1, my yellow: 0, my orange: -2, my points: +7}

  dagger 4:
    given: {"luxury_on_top[1]": dagger_4}
    moves: [buy, dagger_4]
    change: {my purple: -1, my yellow: -1, my orange: -1, my points: +7}

  dagger 5:
    given: {"luxury_on_top[1]": dagger_5}
    moves: [buy, dagger_5]
    change: {my purple: 0, my yellow: -1, my orange: -2, my points: +7}

  oil lamp 1:
    given: {"luxury_on_top[1]": oil_lamp_1}
    moves: [buy, oil_lamp_1]
    change: {my purple: -2, my yellow: -2, my orange: 0, my points: +10}

  oil lamp 2:
    given: {"luxury_on_top[1]": oil_lamp_2}
    moves: [buy, oil_lamp_2]
    change: {my purple: 0, my yellow: -2, my orange: -2, my points: +10}

  oil lamp 3:
    given: {"luxury_on_top[1]": oil_lamp_3}
    moves: [buy, oil_lamp_3]
    change: {my purple: -2, my yellow: 0, my orange: -2, my points: +10}

  oil lamp 4:
    given: {"luxury_on_top[1]": oil_lamp_4}
    moves: [buy, oil_lamp_4]
    change: {my purple: -2, my yellow: -1, my orange: -1, my points: +10}

  oil lamp 5:
    given: {"luxury_on_top[1]": oil_lamp_5}
    moves: [buy, oil_lamp_5]
    change: {my purple: -1, my yellow: -2, my orange: -1, my points: +10}

  necklace 1:
    given: {"luxury_on_top[1]": necklace_1}
    moves: [buy, necklace_1]
    change: {my purple: -3, my yellow: 0, my orange: -2, my points: +13}

  necklace 2:
    given: {"luxury_on_top[1]": necklace_2}
    moves: [buy, necklace_2]
    change: {my purple: -2, my yellow: -3, my orange: 0, my points: +13}

  necklace 3:
    given: {"luxury_on_top[1]": necklace_3}
    moves: [buy, necklace_3]
    change: {my purple: 0, my yellow: -2, my orange: -3, my points: +13}

  necklace 4:
    given: {"luxury_on_top[1]": necklace_4}
    moves: [buy, necklace_4]
    change: {my purple: -2, my yellow: -2, my orange: -1, my points: +13}

  necklace 5:
    given: {"luxury_on_top[1]": necklace_5}
    moves: [buy, necklace_5]
    change: {my purple: -1, my yellow: -2, my orange: -2, my points: +13}
