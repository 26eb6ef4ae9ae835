# Caravans, claiming oases and the oasis track. What oases score is in oases.yaml.
format: 1
game: marrakesh
players: 4
run: sector_action(sahara)
scenarios:
  the first caravan goes to the start oasis or to the head of a path:
    run: gain 1 brown
    offered: [start_1, left_1, right_1]

  the three fill outward, in any mix:
    run: gain 6 brown
    moves:
      - left_1
      - right_1
      - start_1
      - gain date
      - gain date
      - offered: [start_2, left_2, right_2]
      - left_2
      - right_2
    offered: [start_2, left_3, right_3]

  the start oasis gives any 2 resources, and then 2 points:
    run: gain 2 brown
    moves: [start_1, gain dinar, gain water, start_2]
    change: {my dinars: +1, my water: +1, my points: +2}

  a caravan on a path discovers its oasis:
    given:
      my undiscovered[left_1]: 05
    run: gain 1 brown
    moves: [left_1]
    expect:
      my discovered[left_1]: [05]
      my oases: []
    sees: {player2: oasis.05}

  caravans along both paths discover all six oases:
    run: gain 6 brown
    moves: [left_1, left_2, left_3, right_1, right_2, right_3]
    expect: {count(discovered_oases): 6}

  an oasis that isn't discovered can't be claimed:
    offered: []

  an oasis that can't be paid for can't be claimed:
    given:
      my discovered[left_1]: 05
      my dinars: 0
    offered: []

  the first on the left costs a dinar:
    given: {"my discovered[left_1]": 05}
    moves: [oasis]
    change: {my dinars: -1, my dates: 0, my water: 0}

  the second on the left costs a dinar and a water:
    given: {"my discovered[left_2]": 05}
    moves: [oasis]
    change: {my dinars: -1, my dates: 0, my water: -1}

  the third on the left costs one of each resource:
    given: {"my discovered[left_3]": 05}
    moves: [oasis]
    change: {my dinars: -1, my dates: -1, my water: -1}

  the first on the right costs a water:
    given: {"my discovered[right_1]": 05}
    moves: [oasis]
    change: {my dinars: 0, my dates: 0, my water: -1}

  the second on the right costs a date and a water:
    given: {"my discovered[right_2]": 05}
    moves: [oasis]
    change: {my dinars: 0, my dates: -1, my water: -1}

  the third on the right costs a date and 2 water:
    given: {"my discovered[right_3]": 05, my water: 2}
    moves: [oasis]
    change: {my dinars: 0, my dates: -1, my water: -2}

  oases fill the track from the left, and a seventh lies beside it:
    run: for each oasis in top(every oasis, 7) do take_oasis(oasis)
    expect:
      my track[slot] for slot in every slot: [01, 02, 03, 04, 05, 06]
      count(my oases): 7

  the keshi on slot 1 may be deployed:
    given: {"my slot_keshi[1]": black}
    run: take_oasis(05)
    moves:
      - offered: [deploy, skip]
      - deploy
    change: {my black: +1}

  the keshi on slot 4 may be deployed:
    given: {"my slot_keshi[4]": white}
    run: fill_slot(4, 05)
    moves: [deploy]
    change: {my white: +1}

  slots 3 and 6 give nothing:
    run: fill_slot(3, 05), fill_slot(6, 06)
    offered: []

  with two players slot 3 has a keshi:
    players: 2
    run: fill_slot(3, 05)
    offered: [deploy, skip]

  slot 5 gives a face-up yellow scroll, without dates or scholars:
    given:
      scroll_on_top[yellow, 1]: 22
      scroll_on_top[yellow, 2]: 23
      scroll_on_top[yellow, 3]: 24
    run: fill_slot(5, 05)
    moves:
      - take_free_scroll
      - offered: [scroll 22, scroll 23, scroll 24]
      - scroll 23
    change: {my dates: 0}
    expect: {my scrolls: 23}

  slot 2 swaps a keshi for one of another colour, with its bonus:
    given: {my black: 1}
    run: fill_slot(2, 05)
    moves:
      - swap_keshis
      - illegal: [keshi black]
      - keshi green
    change: {my black: -1, my green: +1, my points: +1}

  a swap can't return goods, guards at gates or caravans on a path:
    given:
      my purple: 1
      my yellow: 1
      my orange: 1
      my beige: 1
      my gates: [black]
      my brown: 1
      my caravans: [left_1]
    run: fill_slot(2, 05)
    offered: []

  a swap can return a guard from the watchtower:
    given: {my beige: 2, my gates: black}
    run: swap_keshis
    moves: [keshi white]
    change: {my beige: -1, my white: +1}

  a swap can return a caravan from the start oasis:
    given:
      my caravans: [start_1, start_2, left_1]
      my brown: 3
    run: swap_keshis
    moves:
      - keshi white
      - offered: [start_1, start_2]
      - start_2
    expect:
      my caravans: [start_1, left_1]
      my brown: 2

  a returned entertainer frees its space:
    given: {my pink: 1, my entertainers: [date_space]}
    run: swap_keshis
    moves: [keshi white]
    expect: {my pink: 0, my entertainers: []}

  a returned vendor frees its sector:
    given: {my red: 1, my vendors: [river]}
    run: swap_keshis
    moves: [keshi white]
    expect: {my red: 0, my vendors: []}

  a start space that a swap has emptied gives its bonus again:
    given: {my caravans: [start_1, start_2], my brown: 2}
    run: swap_keshis, gain 1 brown
    moves: [keshi white, start_2, start_2]
    change: {my points: +2}

  a slot's keshi that is declined is gone:
    given: {"my slot_keshi[1]": black}
    run: take_oasis(05)
    moves: [skip deploy]
    expect: {my black: 0, "my slot_keshi[1]": none}
