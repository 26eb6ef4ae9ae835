# Scrolls that stack.
format: 1
game: marrakesh
players: 2
scenarios:
  22+32+33 gates are cheaper, paid with dates and water, and lose no points:
    given:
      my scrolls: [22, 32, 33]
      my beige: 3
      my dinars: 0
      gates_for_sale[0]: black
      gates_for_sale[1]: white
      gates_for_sale[3]: grey
    run: sector_action(medina)
    moves:
      - buy_gate
      - workshop 3
      - pay date
      - sector river
      - change: {my points: +7, my dates: -1, my water: -1}
      - buy_gate
      - workshop 1
      - sector souk
      - change: {my points: +8}
      - buy_gate
      - sector sahara
    change: {my points: +8, my dinars: 0, count(my gates): +3}

  36+66 a gate gives two keshis of one chosen colour:
    given: {my scrolls: [36, 66], my beige: 1, "gates_for_sale[1]": black}
    run: sector_action(medina)
    moves: [buy_gate, workshop 1, sector river, keshi white]
    offered: []
    change: {my white: +2, my black: 0}

  31+47+65 the threes pay four times, once, and both actions have another spectator:
    about: The threes face the date and water spaces. After that the dinar space faces 3 + 1 and then 1 + 1.
    given: {my scrolls: [31, 65], my disc: 5, my pink: 1, my entertainers: [dinar_space]}
    run: take_scroll(47), sector_action(main_square)
    change: {my dates: +4, my water: +4, my dinars: +6}

  17+60+69 rapids pay twice when crossed, and all pay twice at the round's end:
    given: {my scrolls: [17, 60, 69], my turquoise: 5}
    run: sector_action(river), turn(rapids)
    moves:
      - gain date
      - gain date
      - change: {my points: +2, my dates: +2}
      - gain dinar
      - gain dinar
    change: {my points: +4, my dates: +2, my dinars: +2}

  16+26+48+63 the extra step and a bought one each cross a threshold with two bonuses and a river step:
    given:
      my scrolls: [16, 26, 48, 63]
      my stair[mosque]: 5
      my black: 1
      my dates: 4
      my water: 0
    run: sector_action(mosque)
    moves:
      - extra step
      - mosque_points
      - beige
      - change: {"my stair[mosque]": +2, my points: +3, my dinars: +1, my fisherman: +1}
        illegal: [extra step]
      - buy_step
      - buy_step
      - buy_step
      - buy_step
      - mosque_points
      - purple
    offered: []
    change: {my points: +8, my dinars: +2, my dates: -4, my fisherman: +2, my beige: +1, my purple: +1}
    expect: {"my stair[mosque]": 11}

  35+50+57 the souk's vendor pays each assistant 2 water, and 2 points with each action:
    given:
      my scrolls: [35, 50]
      do: take_scroll(57)
      my assistants: [souk, souk, souk]
    run: turn(assisting)
    moves: [action, action, deploy, purple]
    change: {my water: +6, my points: +4}

  62+68 an oasis scores when discovered, not when claimed free, and again at the end:
    given: {my scrolls: 68, my white: 2, "my undiscovered[left_1]": 05}
    run: gain 1 brown, take_scroll(62), score_oases
    moves:
      - left_1
      - change: {my points: +5}
      - oasis 05
      - change: {my points: +5, resources_held: 0}
    change: {my points: +10}
