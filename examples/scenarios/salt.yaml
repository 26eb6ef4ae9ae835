format: 1
game: marrakesh
modules: [salt]
players: 2

scenarios:
  everybody starts with 1 salt:
    run: nothing
    expect: {player1.salt: 1, player2.salt: 1}

  three caravans load 2 salt, once in a turn:
    given: {my brown: 3}
    run: sector_action(sahara)
    moves: [load]
    illegal: [load]
    change: {my salt: +2}

  no salt without a caravan:
    run: sector_action(sahara)
    illegal: [load]

  each salt sells for a dinar and a point:
    given: {my salt: 3}
    run: sector_action(souk)
    moves: [sell, sell more]
    change: {my salt: -2, my dinars: +2, my points: +2}

  it is a resource of choice:
    run: take_rapid_bonus(rapid.2)
    moves: [gain salt]
    change: {my salt: +1}

  provisions can ask for it:
    given:
      my provisions: [provision."salt/13"]
      my salt: 2
    run: provide
    change: {my salt: -2, my points: 0}

  it is lost with unpaid provisions:
    given:
      my provisions: [provision."salt/13"]
    run: provide
    expect: {my salt: 0, my dinars: 0}
    change: {my points: -3}

  it counts among the leftovers:
    given: {my salt: 5}
    run: score_leftovers
    change: {my points: +4}  # with the 3 other resources from set-up

  the grey scroll gives 2:
    run: take_scroll(salt_cellar)
    change: {my salt: +2}

  the yellow scroll lets it pay for a gate:
    given:
      my scrolls: [salt_money]
      my dinars: 0
      my beige: 1
      gates_for_sale[workshop.1]: [gate.green]
    run: buy_gate
    moves: [workshop 1, river]
    expect: {my salt: 0, my gates: [gate.green]}

  its oasis scores 3 and the salt returned:
    given: {my oases: [salt_pan], my salt: 4}
    run: score_oases
    change: {my points: +7, my salt: -4}
