# Provisions at a season's end.
format: 1
game: marrakesh
players: 2
run: provide
scenarios:
  a player who can pay must:
    given: {my provisions: [01, 06], my dinars: 3}
    offered: []
    expect: {my dinars: 1, my dates: 0, my water: 0, my points: 10}

  face-down tiles aren't due:
    given: {my provisions: 04, my later_provisions: [01, 02]}
    change: {my dinars: -1, my dates: -1, my points: 0}

  a penalty can take a score below 0:
    given: {my provisions: [07, 08, 09]}
    expect: {my points: -5}

  going short doesn't cost goods:
    given: {my provisions: 07, my purple: 2}
    expect: {resources_held: 0, my purple: 2}

  provision 01 is paid once, and then costs 3 points:
    given: {my provisions: 01, my dinars: 2, my dates: 0, my water: 0}
    run: provide, provide
    change: {my points: -3}
    expect: {provisions_due: 2 dinars}

  provision 02 is paid once, and then costs 3 points:
    given: {my provisions: 02, my dinars: 0, my dates: 2, my water: 0}
    run: provide, provide
    change: {my points: -3}
    expect: {provisions_due: 2 dates}

  provision 03 is paid once, and then costs 3 points:
    given: {my provisions: 03, my dinars: 0, my dates: 0, my water: 2}
    run: provide, provide
    change: {my points: -3}
    expect: {provisions_due: 2 water}

  provision 04 is paid once, and then costs 3 points:
    given: {my provisions: 04, my dinars: 1, my dates: 1, my water: 0}
    run: provide, provide
    change: {my points: -3}
    expect: {provisions_due: 1 dinar and 1 date}

  provision 05 is paid once, and then costs 3 points:
    given: {my provisions: 05, my dinars: 1, my dates: 0, my water: 1}
    run: provide, provide
    change: {my points: -3}
    expect: {provisions_due: 1 dinar and 1 water}

  provision 06 is paid once, and then costs 3 points:
    given: {my provisions: 06, my dinars: 0, my dates: 1, my water: 1}
    run: provide, provide
    change: {my points: -3}
    expect: {provisions_due: 1 date and 1 water}

  provision 07 is paid once, and then costs 5 points:
    given: {my provisions: 07, my dinars: 2, my dates: 1, my water: 0}
    run: provide, provide
    change: {my points: -5}
    expect: {provisions_due: 2 dinars and 1 date}

  provision 08 is paid once, and then costs 5 points:
    given: {my provisions: 08, my dinars: 2, my dates: 0, my water: 1}
    run: provide, provide
    change: {my points: -5}
    expect: {provisions_due: 2 dinars and 1 water}

  provision 09 is paid once, and then costs 5 points:
    given: {my provisions: 09, my dinars: 1, my dates: 2, my water: 0}
    run: provide, provide
    change: {my points: -5}
    expect: {provisions_due: 2 dates and 1 dinar}

  provision 10 is paid once, and then costs 5 points:
    given: {my provisions: 10, my dinars: 0, my dates: 2, my water: 1}
    run: provide, provide
    change: {my points: -5}
    expect: {provisions_due: 2 dates and 1 water}

  provision 11 is paid once, and then costs 5 points:
    given: {my provisions: 11, my dinars: 1, my dates: 0, my water: 2}
    run: provide, provide
    change: {my points: -5}
    expect: {provisions_due: 2 water and 1 dinar}

  provision 12 is paid once, and then costs 5 points:
    given: {my provisions: 12, my dinars: 0, my dates: 1, my water: 2}
    run: provide, provide
    change: {my points: -5}
    expect: {provisions_due: 2 water and 1 date}
