# An example for each code in docs/diagnostics.md. The tests check that each gives its code.
# Plain text is the body of the module mine.yaml. A mapping gives files by name, and may have a command to `run`.
game: |
  format: 1
  game: orchard
  players: 2
  kinds:
    fruit: {counted: true}
    tree: {fields: {price: cost}}
  components:
    fruit: [apple, pear]
    tree:
      oak: {price: 1 apple}
      elm: {price: 1 pear}
  zones:
    nursery: {of: tree}
    garden: {of: tree, per: player}
  values:
    basket: 2
  tables:
    worth: {by: fruit, type: number, rows: {apple: 1, pear: 2}}
  phases:
    setup: move every tree to nursery
    play: repeat 3 times for each player do turn
  procedures:
    harvest: gain basket apples, gain worth[apple] points
  choices:
    turn:
      options:
        pick: harvest
        plant: choose tree from nursery, pay tree.price, move tree to my garden

examples:
  unreadable-file:
    orchard/modules/bees.yaml/notes.txt: A folder has the name of a module's file.
    run: riad validate orchard -m bees
  encoding: 'title: Caf\x81'
  bad-character: 'title: Or\x07chard'
  tab: "patch:\n\tvalues.basket: 3"
  indent: |
    patch:
      values.basket: 3
       players.max: 3
  yaml-syntax: 'remove: [components.tree.oak'
  yaml-colon: |
    procedures:
      bonus:
        - if my apples > 3: gain 1 pear
  yaml-symbol: |
    values:
      poor: ! rich
  yaml-comma: |
    values:
      limits: [min(basket, 3)]
  yaml-comment: |
    procedures:
      boast: say "we are #1"
  duplicate: |
    patch:
      values.basket: 3
      values.basket: 4
  file-limit: 'about: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[deep]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]'
  newer-format: |
    format: 2
    module: mine
    game: orchard
  unknown-key: 'pacth: {values.basket: 3}'
  missing-key: |
    zones:
      shed: {per: player}
  wrong-value: 'in_all: sometimes'
  bad-name: |
    values:
      big basket: 5
  bad-sheet:
    mine.yaml: 'components: {tree: trees.csv}'
    trees.csv: |
      name;price
      ash;2 apples

  syntax: 'patch: {values.basket: 2 +}'
  indentation: |
    patch:
      procedures.harvest: |
        if my apples > 3
            gain 1 pear
          gain 1 apple
  too-complex: 'patch: {values.basket: 99999999999999999999}'

  missing-file: 'components: {tree: trees.csv}'
  outside-folder: 'components: {tree: ../trees.csv}'
  missing-module: 'requires: [bees]'
  wrong-game:
    mine.yaml: |
      format: 1
      module: mine
      game: vineyard
    run: riad validate orchard -m mine.yaml
  module-cycle:
    mine.yaml: 'requires: [bees]'
    bees.yaml: 'requires: [mine]'
  incompatible-modules:
    mine.yaml: 'conflicts: [bees]'
    bees.yaml: 'title: Bees'
    run: riad validate mine.yaml -m bees.yaml
  conflict:
    mine.yaml: 'patch: {values.basket: 3}'
    bees.yaml: 'patch: {values.basket: 4}'
    run: riad validate mine.yaml -m bees.yaml
  bad-path: 'patch: {values.bucket: 3}'
  bad-change: 'extend: {values.basket: [3]}'
  same-name: 'values: {basket: 3}'
  no-change: 'patch: {values.basket: 2}'
  stale-words:
    mine.yaml: "requires: bees\npatch: {components.hive.old.yield: 3}"
    orchard/modules/bees.yaml: "kinds: {hive: {fields: {yield: number}}}\ncomponents: {hive: {old: {title: Two honey, yield: 2}}}"
  wrong-version:
    mine.yaml: 'requires: bees >= 2'
    orchard/modules/bees.yaml: 'version: 1.4'
  too-long:
    mine.yaml: 'components: {tree: {ash: {price: 1 pear, about: It grows slowly and lives for very long.}}}'
    run: riad print mine.yaml --size 12x12
  unknown-module:
    mine.yaml: 'conflicts: [beez]'
    orchard/modules/bees.yaml: 'title: Bees'

  unknown-name: 'patch: {procedures.harvest: gain 1 plum}'
  misspelt-name: |
    values:
      laddr: 1
    rules:
      longer: modify basket add ladder at least ladder
  ambiguous-name: |
    enums:
      wood: [ash, pine]
      colour: [ash, rust]
    values:
      favourite: ash
  removed-name: 'remove: [values.basket]'
  name-clash: 'values: {nothing: 0}'
  wrong-type: 'patch: {components.tree.oak.price: true}'
  wrong-arguments: 'patch: {procedures.harvest: gain worth points}'
  unknown-field: |
    components:
      tree:
        ash: {price: 1 pear, height: 3}
  missing-field: |
    components:
      tree:
        ash: {title: Ash}
  missing-row: 'components: {fruit: [plum]}'
  bad-declaration: |
    zones:
      cellar: {of: tree, visible: owner}
  circular-value: |
    rules:
      more: modify basket when basket < 5 add 1
  misplaced-step: 'patch: {procedures.harvest: original}'
  bad-hook: |
    rules:
      more: after basket do gain 1 pear
  rival-replacements:
    mine.yaml: 'rules: {pears: instead of harvest do gain 1 pear}'
    bees.yaml: 'rules: {rest: instead of harvest do nothing}'
    run: riad validate mine.yaml -m bees.yaml
  too-many: 'patch: {components.tree.oak.copies: 20000}'
  ignores-item: |
    rules:
      catch_up: before turn when me in (players with lowest my points) do gain 1 pear
  first-copy-only: |
    patch:
      components.tree.oak.copies: 3
      values.basket: 2 + count(my garden, oak)

  unfair-head: |
    patch:
      choices.turn.options.pick: roll number from 1..6, pay number apples
  may-get-stuck: |
    actions:
      sell(fruit): pay 1 fruit, gain 1 point
    patch:
      procedures.harvest: choose fruit, sell(fruit)
  no-player: 'extend: {phases.setup: [gain 1 apple]}'
  not-simultaneous: |
    patch:
      phases.play: for each player at once do turn
  leaky-secret: |
    zones:
      sack: {of: tree, visible: nobody, ordered: true}
    state:
      hidden_worth: {type: number, per: player, visible: owner}
    extend:
      phases.setup:
        - move every tree to sack, shuffle sack
        - for each player do set my hidden_worth to amount(first(sack).price, apple)
  secret-offer: |
    patch:
      zones.garden: {of: tree, per: player, visible: owner, active: true}
    components:
      tree:
        bramble:
          price: nothing
          rules: before anyone turn.pick do require actor is me

  never-used: 'values: {big_basket: 5}'
  never-set: |
    state:
      storms: number
    rules:
      weather: modify basket subtract storms
  never-true: |
    rules:
      middling: after harvest when my apples > 5 and my apples < 3 do gain 1 pear
  never-runs: 'patch: {components.tree.oak.rules: after harvest do gain 1 pear}'
  answer-ignored: 'rules: {winter: instead of turn when my apples > 3 do nothing}'
  gain-replaced: |
    rules:
      graft: instead of gain apple do gain amount pears
      cider: after gain apple do gain 1 point

  stuck: 'patch: {phases.play: for each player do turn.plant}'
  runaway: |
    rules:
      start: after setup do for each player do gain 1 apple
      one_way: after gain apple do gain 1 pear
      and_back: after gain pear do gain 1 apple
  play-fault: 'extend: {phases.setup: [for each player do deal 2 from nursery to my garden]}'
  broken-invariant: 'invariants: {three_trees: count(nursery) is 3}'
  endless-turn:
    mine.yaml: 'extend: {procedures.harvest: [may repeat gain 1 point]}'
    run: riad check orchard -m mine.yaml --games 1 --jobs 1
  no-effect:
    mine.yaml: 'rules: {glut: after harvest when my apples > 99 do gain 1 point}'
    run: riad check orchard -m mine.yaml --games 20 --jobs 1
  endless-game:
    mine.yaml: 'patch: {phases.play: while true do for each player do either nothing or gain 1 pear}'
    run: riad simulate orchard -m mine.yaml --games 1 --bot random

  bad-scenario:
    tests.yaml: |2
        with bees:
          modules: [bees]
          expect: {my apples: 0}
    run: riad test tests.yaml
  nothing-expected:
    tests.yaml: |2
        picking:
          moves: [pick]
    run: riad test tests.yaml
  unexpected:
    tests.yaml: |2
        picking:
          moves: [pick]
          expect: {player1.apples: 3}
    run: riad test tests.yaml
  not-offered:
    tests.yaml: |2
        planting without fruit:
          run: turn
          moves: [plant]
          expect: {count(my garden): 1}
    run: riad test tests.yaml

  no-game: |
    format: 1
    module: mine
    game: vineyard
  project-module:
    riad.yaml: |
      format: 1
      modules: {orchard: [bees]}
    run: riad validate orchard
  damaged-save:
    game.json: '{"format": 1, "seed"'
    run: riad replay game.json
  bad-hint: 'patch: {zones.nursery.look: {color: 12}}'
