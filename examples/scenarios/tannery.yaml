format: 1
game: marrakesh
modules: [tannery]
players: 2

scenarios:
  a tanner waits behind each screen, and four tiles are on offer:
    run: nothing
    expect:
      ochre in my screen: true
      count(vats): 4

  picking a tanner sends an assistant to the tannery:
    given:
      my picks: [ochre, green, black]
    run: place_assistants
    expect:
      my assistants: [tannery, orchard, mosque]

  an assistant deploys a tanner, who brings water:
    run: use_assistant(tannery)
    moves: [deploy]
    change: {my ochre: +1, my water: +1}

  a piece needs tanners and its price:
    given: {vats: [belt, purse, pouffe], my ochre: 3, my water: 2}
    run: sector_action(tannery)
    moves:
      - tan
      - offered: [belt, purse]
      - purse
    expect: {my leatherwork: [purse], my water: 0, my ochre: 3}

  the offer is filled when a turn ends:
    given: {vats: [belt]}
    run: turn(rapids)
    expect: {count(vats): 4}

  a waterskin helps with provisions:
    given: {my leatherwork: [waterskin], my provisions: [provision.03], my water: 1}
    run: provide
    expect: {my water: 0, my points: 10}

  a purse gives a dinar with each luxury good:
    given:
      my leatherwork: [purse]
      my orange: 1
      luxury_on_top[stall.1]: [slipper_1]
    run: buy_luxury
    moves: [slipper_1]
    change: {my dinars: +1}

  leatherwork and a full tannery score at the end:
    given: {my leatherwork: [belt, saddle], my ochre: 8, my vendors: [tannery], my red: 1}
    run: score_player
    change: {my points: +28}  # 3 + 14, 10 for the full sector, and 1 for the 3 resources from set-up

  an ochre gate matches the tannery and brings a tanner:
    given:
      my beige: 1
      gates_for_sale[workshop.1]: [gate.ochre]
    run: sector_action(medina)
    moves: [buy_gate, workshop 1, tannery]
    change: {my points: +3, my ochre: +1}

  its scroll deploys a tanner, and its oasis counts them:
    given: {my oases: [tanners], my ochre: 2}
    run: take_scroll(scroll.tanner), score_oases
    change: {my points: +6}

  salt stands in for water:
    modules: [tannery, salt]
    given: {vats: [belt], my ochre: 1, my water: 0}
    run: sector_action(tannery)
    moves: [tan, belt]
    expect: {my leatherwork: [belt], my salt: 0}

  its expert does the work of two tanners:
    modules: [tannery, experts]
    given:
      vats: [purse, pouffe]
      my ready_experts: [expert.tannery]
      my ochre: 1
      my water: 2
    run: use_assistant(tannery)
    moves: [expert_action, tan, purse]
    expect: {my leatherwork: [purse]}
