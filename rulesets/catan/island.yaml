# The island, what it yields, and the robber.
format: 1

enums:
  throw: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]

kinds:
  resource:
    counted: true
    supply: 19
    held_in: hand
    look:
      shape: card
      colour: {lumber: "#2f7040", brick: "#c4623a", wool: "#a9cf62", grain: "#eccb52", ore: grey}
  hex: {board: {grid: hex, radius: 2}}
  path: {board: {edges: hex}}
  corner: {board: {corners: hex}}
  terrain:
    fields: {yields: {type: resource, default: none}}
  harbour:
    fields:
      takes_only: {type: resource, default: none, title: Only for}
      rate: {type: number, title: Cards for one from the bank}

components:
  resource: [lumber, brick, wool, grain, ore]
  terrain:
    forest: {copies: 4, yields: lumber}
    hills: {copies: 3, yields: brick}
    pasture: {copies: 4, yields: wool}
    fields: {copies: 4, yields: grain}
    mountains: {copies: 3, yields: ore}
    desert: {look: {colour: beige}}
  harbour:
    open_harbour: {title: "3:1", copies: 4, rate: 3}
    "{resource}_harbour": {title: "2:1 {resource}", for_each: [resource], takes_only: "{resource}", rate: 2}

zones:
  terrain_stack: {of: terrain, visible: nobody, ordered: true, look: {hidden: true}}
  harbour_stack: {of: harbour, visible: nobody, ordered: true, look: {hidden: true}}
  land: {of: terrain, per: hex}
  dock: {of: harbour, per: path}

state:
  chit: {title: Number, type: throw, per: hex}
  robber: hex
  harvest:
    title: Collects on
    about: What each throw brings the player. `note_harvest` keeps it up to date.
    type: list of resource
    per: [throw, player]
    look: {hidden: true}

values:
  spiral:
    is: [c1, b2, a3, a4, a5, b5, c5, d4, e3, e2, e1, d1, c2, b3, b4, c4, d3, d2, c3]
    type: list of hex
    reading: The players may begin the spiral of numbers at any corner. The land is shuffled, so one will do.
  chits: {type: list of throw, is: [5, 2, 6, 3, 8, 10, 9, 12, 11, 4, 8, 10, 9, 4, 5, 6, 3, 11]}
  shore: {type: list of path, is: [c1_nw, d1_ne, e2_ne, e3_e, d4_se, b5_se, a5_sw, a4_w, b2_w]}
  two_dice: (every throw)[red + yellow - 1] for red in 1..6 for yellow in 1..6
  yield(hex): top(land[hex]).yields
  workers(hex): sum(size[corner] for corner in hex.corners where settler[it] is me)
  hand_limit: 7
  bank_rate: 4
  rate(resource): |
    min([bank_rate] + (harbour.rate for harbour in my harbours where it.takes_only in [none, resource]))

procedures:
  lay_out_island: |
    move every terrain to terrain_stack, shuffle terrain_stack
    move every harbour to harbour_stack, shuffle harbour_stack
    for each hex do deal 1 from terrain_stack to land[hex]
    for each path in shore do deal 1 from harbour_stack to dock[path]
    set robber to first(every hex where yield(it) is none)
    for each hex in spiral - [robber] do set chit[hex] to chits[position(hex, spiral - [robber])]

  note_harvest(place as hex): |
    let throw = chit[place]
    if throw is not none
      let paying = every hex where chit[it] is throw and it is not robber
      for each player
        set my harvest[throw] to empty
        for each hex in paying do repeat workers(hex) times add [yield(hex)] to my harvest[throw]

  throw_dice: |
    roll throw from two_dice
    if throw is 7 then rob_the_rich else produce(throw)

  produce(throw):
    about: Where the supply can't pay all who are owed a resource, none gets any, unless only one is owed it.
    do: |
      let owed = flatten(player.harvest[throw] for player in players)
      for each resource in distinct(owed)
        let takers = players where resource in it.harvest[throw]
        if count(takers) is 1 or count(owed, resource) <= in_supply(resource)
          for each player in takers do gain count(my harvest[throw], resource) resource

  rob_the_rich:
    do: |
      for each player where count(it.hand) > hand_limit do lose any (count(my hand) / 2 rounded down) of resource
      move_robber
    reading: The players discard one after another, and face up.

  move_robber:
    phrase: move the robber, and rob a player there
    do: |
      let former = robber
      choose hex from every hex - [robber] asking "Where does the robber go?"
      set robber to hex
      note_harvest(former), note_harvest(hex)
      try
        choose victim from rivals where it.hand is not empty and it.workers(hex) > 0 asking "Whom do you rob?"
        rob(victim)
    reading: A player with no cards isn't chosen while another can be robbed.

  rob(victim as player): shuffle victim.hand, draw 1 from victim.hand to my hand

actions:
  exchange: |
    choose goods from every resource asking "What do you give the bank?"
    pay rate(goods) goods
    choose resource where it is not goods and in_supply(it) > 0 asking "What do you take for it?"
    gain 1 resource

invariants:
  no_card_is_lost: all(in_supply(r) + sum(p[r] for p in players) is 19 for r in every resource)
