# What each oasis scores.
format: 1
game: marrakesh
players: 2
run: nothing
scenarios:
  oases 01 to 04 score 2 per gate in their colours:
    given:
      my gates: [black, turquoise, green, white, grey, brown, brown, pink, red, red, beige, beige,
                 purple, purple, yellow, yellow, orange, orange]
    expect: {oasis.01.score: 6, oasis.02.score: 8, oasis.03.score: 10, oasis.04.score: 12}

  oases 05 to 13 score 3, and 1 per keshi of their colour:
    given: {my white: 8, my black: 7, my turquoise: 6, my green: 5, my pink: 4, my grey: 3, my beige: 2, my brown: 1}
    expect:
      oasis.05.score: 11
      oasis.06.score: 10
      oasis.07.score: 9
      oasis.08.score: 8
      oasis.09.score: 7
      oasis.10.score: 6
      oasis.11.score: 5
      oasis.12.score: 4
      oasis.13.score: 3

  oasis 11 counts guards at gates:
    given: {my beige: 3, my gates: [black, white]}
    expect: {oasis.11.score: 6}

  oases 14 to 18 score their kind of luxury good, and 22 all kinds:
    given:
      my luxuries: [slipper_1, slipper_2, slipper_3, slipper_4, slipper_5, tajine_1, tajine_2, tajine_3, tajine_4,
                    dagger_1, dagger_2, dagger_3, oil_lamp_1, oil_lamp_2, necklace_1]
    expect:
      oasis.14.score: 10
      oasis.15.score: 8
      oasis.16.score: 9
      oasis.17.score: 6
      oasis.18.score: 4
      oasis.22.score: 18

  oasis 19 scores 3, and 1 per dinar returned:
    given: {my oases: 19, my dinars: 4}
    run: score_oases
    change: {my points: +7, my dinars: -4}

  oasis 20 scores 3, and 1 per water returned:
    given: {my oases: 20, my water: 4}
    run: score_oases
    change: {my points: +7, my water: -4}

  oasis 21 scores 3, and 1 per date returned, up to 12:
    given: {my oases: 21, my dates: 14}
    run: score_oases
    change: {my points: +15, my dates: -12}

  oasis 23 scores 3, and 1 per scroll:
    given: {my scrolls: [01, 13]}
    expect: {oasis.23.score: 5}

  oasis 24 scores 4 per sector with at most 3 keshis, leaving out vendors and the souk:
    given: {my white: 4, my black: 3, my vendors: [mosque], my red: 1}
    expect: {oasis.24.score: 28}

  oasis 25 scores 4 per sector with 8 keshis and a vendor:
    given: {my white: 8, my black: 8, my grey: 8, my vendors: [mosque, palace, river], my red: 3}
    expect: {oasis.25.score: 8}

  oasis 26 scores 3 per claimed oasis:
    given: {my oases: [01, 02, 03, 26], "my discovered[left_1]": 04}
    expect: {oasis.26.score: 12}

  oasis 27 scores 7 at the top of the mosque:
    given: {"my stair[mosque]": 15, "my stair[palace]": 14}
    expect: {oasis.27.score: 7, oasis.28.score: 0}

  oasis 28 scores 7 at the top of the palace:
    given: {"my stair[mosque]": 14, "my stair[palace]": 15}
    expect: {oasis.27.score: 0, oasis.28.score: 7}

  oasis 29 scores 7 for five thresholds over both staircases:
    given: {"my stair[mosque]": 11, "my stair[palace]": 7}
    expect: {oasis.29.score: 7}

  oasis 29 scores nothing for four:
    given: {"my stair[mosque]": 11, "my stair[palace]": 6}
    expect: {oasis.29.score: 0}

  oasis 30 scores 7 at the jetty when the game ends:
    given: {my oases: 30, my fisherman: 15}
    run: score_oases
    change: {my points: +7}

  an oasis counts its owner's pieces only:
    given: {player2.white: 5, player2.gates: black}
    expect: {oasis.05.score: 3, oasis.01.score: 0}
