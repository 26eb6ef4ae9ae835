# Final scoring and ties.
format: 1
game: marrakesh
players: 2
given: {my dinars: 0, my dates: 0, my water: 0}
run: final_scoring
scenarios:
  a sector with eight keshis and a vendor scores 10:
    given: {my white: 8, my vendors: [palace], my red: 1}
    change: {my points: +10}

  eight keshis without a vendor, or seven with one, score nothing:
    given: {my white: 8, my black: 7, my vendors: [mosque], my red: 1}
    change: {my points: 0}

  guards at gates count toward a full medina:
    given:
      my beige: 8
      my gates: [black, white, pink]
      my vendors: [medina]
      my red: 1
    change: {my points: +10}

  the souk is never a full sector:
    given: {my purple: 8, my vendors: [souk], my red: 1}
    about: The goods score 4 as leftovers.
    change: {my points: +4}

  the three most valuable claimed oases score:
    given:
      my oases: [05, 06, 07, 08]
      my white: 1
      my black: 4
      my turquoise: 2
      my green: 3
    change: {my points: +18}

  an oasis that is only discovered scores nothing:
    given: {"my discovered[left_1]": 05}
    change: {my points: 0}

  resources that an oasis consumes aren't leftovers as well:
    given: {my oases: 21, my dates: 6}
    change: {my points: +9}

  an oasis that consumes resources gives way when that makes a better total:
    about: Oasis 21 would score 9 and use up the dates. Oasis 05 scores 7, and leaves them for 3 more.
    given:
      my oases: [21, 05, 06, 07]
      my dates: 6
      my white: 4
      my black: 7
      my turquoise: 7
    change: {my points: +30}

  resources and goods left are added up, halved and rounded down:
    given: {my dinars: 1, my dates: 1, my water: 1, my purple: 1, my yellow: 1, my orange: 2}
    change: {my points: +3}

  most points win, whatever the stairs say:
    given:
      my points: 12
      player2.stair[palace]: 15
    expect: {winners: player1}

  a tie goes to the higher on the palace stairs:
    given:
      my points: 11
      my stair[mosque]: 9
      player2.stair[palace]: 1
    expect: {winners: player2}

  then to the higher on the mosque stairs:
    given:
      my points: 11
      player2.stair[mosque]: 1
    expect: {winners: player2}

  then it is shared:
    given: {my points: 11}
    expect:
      winners: [player1, player2]
