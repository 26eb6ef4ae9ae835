"""The grammar from which random_rules.py writes rulesets.

Each sort has simple forms, then `--`, then those that nest. Forms are separated by ` | ` or a new line.

    <flag>                   a hole, filled with a form of that sort or with a name that has it
    <effect 2>               the same, nested up to 2 deep
    <flag @:card it:card>    in this hole the form's own new name `@`, and `it`, stand for a card
    <effect +calls -gains>   in this hole a permission is given, or taken away
    ~                        the empty form
    gains asks? gain …       a form that needs these permissions

Permissions keep the rules loadable and free of endless cycles:

    values    read values, tables and worked-out fields      gains, loses, pays   change stocks
    calls     call procedures and the steps in fields        asks                 ask the acting player
    acts      call actions                                   hand                 read the player's own hand
    hidden    read what the player can't see

These are given to a whole ruleset:

    risky or safe         whether it has forms that may fault in play
    ordered or pricing    whether the order of hooks and the names of tiles may matter
    secretive             hidden things may steer the game
"""

USUAL = "+values +gains +loses +pays +asks"  # what this word stands for in a hole

GAME = """\
format: 1
game: random
players: <seats>
enums:
  colour: [red, green, blue]
kinds:
  good: {counted: true, fields: {limit: number}}
  token: {counted: true, visible: owner}
  card: {interchangeable: <truth>, fields: {colour: colour, rank: {type: number, default: 1}}}
  tile:
    fields:
      price: cost
      size: {type: number, default: 2}
      worth(times as number): {type: number, default: times * this.size}
      reward: {type: effect, default: nothing}
      use(times as number): {type: action, default: pay times wood}
  law: {rules: <law_rule>}
components:
  good: {wood: {}, ore: {limit: '<limit>'}, gem: {limit: 3}}
  token: [chit]
  card:
    ace: {colour: red, rank: 4}
    "{colour}_pip": {for_each: [colour], copies: 2}
    7: {colour: blue, rank: 2}
    8: {colour: blue, rank: 2}
  tile:
    ash:
      price: '<price>'
      worth: '<number 1 times:number this:tile>'
      rules: '<tile_hook>'
    birch:
      price: '<price>'
      size: <digit>
      reward: '<event 1 USUAL +hand this:tile>'
      rules: '<tile_hook>'
    cedar:
      copies: 2
      price: '<price>'
      use: '<head 1 USUAL +hand times:number>'
      rules: '<tile_hook>'
  law:
    elm: {rules: '<hook>'}
zones:
  deck: {of: card, visible: nobody, ordered: true}
  bag: {of: card, visible: nobody}
  row: {of: card, ordered: <truth>}
  pile: {of: card, per: colour, ordered: <truth>}
  hand: {of: card, per: player, visible: owner, ordered: <truth>}
  sleeve: {of: card, per: player, visible: owner}
  city: {of: card, per: player}
  tucked: {of: card, per: tile, visible: <visibility>}
  market: {of: tile, ordered: <truth>}
  shelf: {of: tile, per: player, active: true}
  forum: {of: law, active: true}
  office: {of: law, per: player, active: true}
state:
  n: {type: number, start: <digit>}
  m: {type: number, per: player, start: player.number}
  done: {type: flag, reset: <period>}
  xs: list of number
  seen: {type: list of colour, per: player, reset: <period>}
  level: {type: number, per: tile, start: tile.size}
  marks: {type: number, per: [colour, player]}
  kept: {type: card, per: player}
  debt: cost
  bid: {type: number, per: player, visible: owner}
options:
  handicap: {default: <digit>, min: 0, max: 3}
values:
  variety: count(distinct(names(every card)) - [name_of(first(every card))])
  bonus: '0 + <number 2>'
  toll(colour): {is: '<cost 1 +asks colour:colour>', type: cost}
  wares: {is: '<goods 1>', type: list of good}
  ranking: '<ranking>'
tables:
  rounds: {by: player_count, type: number, rows: {1: 14, 2: 8, 3: 5, 4: 4}}
  scale: {by: [colour, number], type: number, default: <digit>, rows: {red: [3, -1], blue: {0: '<number 1>'}}}
  steps: {by: number, type: number, rows: [2, 0, 5]}
  boon: {by: colour, type: effect, default: gain 1 gem, rows: {red: '<effect 1 USUAL +hand>'}}
procedures:
  tidy(colour): '<effect 1 USUAL +hand colour:colour>'
  countdown(left as number): 'if left > 0 then (<effect 0 USUAL +hand left:number>), countdown(left - 1)'
  discard(from as zone of card): move top(from) to bag
  tally: |
    gain n + my m + my bid + sum(xs) + count(my seen) + sum(my marks[c] for c in every colour) points for "notes"
    gain my wood + 3 * my ore + 7 * my gems + 11 * my chits + sum(c.rank for c in my hand + my city) points
actions:
  buy: |
    choose tile from market
    pay tile.price
    move tile to my shelf
    tile.reward
  trade(good): '(<head 1 USUAL +hand +calls good:good>), pay <price>, gain 2 good'
  climb(left as number): pay 1 wood, if left > 0 then climb(left - 1) else gain 2 gems
choices:
  turn:
    ask: What now, {me}?
    options:
      rest: gain 2 wood and 1 ore
      shop: buy
      swap: {do: 'choose good, trade(good)', when: '<flag 1 +values> or n < 3'}
      work: '<action 2 USUAL +hand +calls +acts>'
phases:
  setup: |
    move every card to bag
    shuffle bag
    draw 4 from bag to deck
    shuffle <lot>
    move bag to <end> deck
    deal 2 from deck to row
    move every tile to market
    move elm to forum
    for each player
      gain 4 wood and 2 ore and 1 gem and 1 chit
      draw 1 from deck to my hand
    as player1 do move <gift> to my shelf
  round: |
    for each player
      turn
      <event 2 USUAL +hand +calls +acts +hidden>
      <hazard>
    <interlude>
  play: |
    repeat rounds[player_count] times round
    for each player do tally
rules:
  fir: '<named_hook>'
  hazel: {rule: '<hook>', order: <order>}
  larch: '<flow_hook>'
  oak: '<price_hook>'
invariants:
  sound: '<invariant>'
"""

# Forms for every sort of item. T is that sort, and Ts the sort of its lists.
ITEMS = ("number", "colour", "good", "card", "tile", "player")
ANY_ITEM = """
    first(<Ts> + [<T 0>]) | last([<T 0>] + <Ts>) | top([<T>, <T>]) | bottom([<T>, if <flag> then <T> else <T>])
    reverse([<T>, <T 0>])[2] | risky? first(<Ts>)
"""
ANY_LIST = """
    [<T>, <T>] | (<Ts> + <Ts>) | (<Ts> - <Ts>) | (<Ts> - <T>) | (<Ts> + <T>) | (if <flag> then <Ts> else <Ts>)
    (<Ts> where <flag it:T>) | (<T @:U> for @ in <Us>) | (@ for @ in <Ts> where <flag @:T>)
    (<Ts> sorted by <number it:T>) | (<Ts> sorted by <numbers it:T> descending)
    (<Ts> with highest <number it:T>) | (<Ts> with lowest <number it:T>)
    first(<Ts>, <amount>) | top(<Ts>, 2) | last(<Ts>, <amount>) | bottom(<Ts>, 2) | reverse(<Ts>) | distinct(<Ts>)
    rotate(<Ts>, <T>) | flatten([<Ts>, <Ts>]) | last(subsets(top(<Ts>, 4), <amount>))
"""

# U is a sort of item that is drawn anew each time that the form is used.
EXPRESSIONS = {
    "digit": "0 | 1 | 1 | 2 | 2 | 3",
    "number": """
        <digit> | <digit> | (-2) | n | my m | my wood | my gems | my points | my bid | player_count | me.number
        count(deck) | count(my hand) | values? bonus | values? handicap
        --
        (<number> + <number>) | (<number> - <number>) | (<number> * <amount>) | (- <number>)
        (<number> mod <divisor>) | (<number> / <divisor> rounded down) | (<number> / <divisor> rounded up)
        (<large> mod <divisor>) | ((<large> + <number>) / <large> rounded up) | (<large> * <amount> mod 1000003 mod 9)
        abs(<number>) | min(<number>, <number>) | max(<number>, <number>, <number>) | min(<numbers>) | max(<numbers>)
        sum(<numbers>) | first(<numbers>) | last(<numbers>) | number(<flag>) | (if <flag> then <number> else <number>)
        count(<Us>) | count(<Us>, <U>) | position(<U>, <Us>) | count(<grid>) | total(<cost>) | amount(<cost>, <good>)
        <card>.rank | <tile>.size | level[<tile>] | <tile>.level | my marks[<colour>] | count(tucked[<tile>])
        <player>.m | <player>.ore | <player>.marks[<colour>] | me[<good>]
        values? <tile>.worth(<amount>) | values? <player>.bonus | values? scale[<colour>, <amount>]
        values? steps[<number> mod 3 + 1] | values? majority_share(<numbers>, <grid>, 5, 2)
        risky? xs[<amount>] | risky values? steps[<amount>] | risky? my kept.rank | risky? (<large> * <large>)
    """,
    "amount": "1 | 1 | 2 | 2 | 3 | 0 -- (<number> mod 3) | (<number> mod 5 - 1) | min(3, abs(<number>))",
    "divisor": "2 | 3 | 7 | (-2) -- max(1, <number>) | (-1 - abs(<number>)) | risky? <number>",
    "large": "2147483648 | 4294967297 | (-9007199254740) | 99999999999999",
    "flag": """
        done | (n > 1) | (my wood >= 2) | (row is empty) | (my hand is not empty) | true | false
        --
        (<number> <order_sign> <number>) | (<number> <order_sign> <number>) | (<numbers> <order_sign> <numbers>)
        (<U> <equal_sign> <U>) | (<Us> <equal_sign> <Us>) | (<cost> is <cost>) | (<grid> is not <grid>)
        (<U> in <Us>) | (<U> not in <Us>) | (<numbers> in <grid>) | (<Us> is empty) | any(<Us>)
        (not <flag>) | (<flag> and <flag>) | (<flag> or <flag>) | (if <flag> then <flag> else <flag>)
        any(<flag @:U> for @ in <Us>) | all(<flag @:U> for @ in <Us>)
        (<card> is red_pip) | (cedar in <tiles>) | (my kept is none)
        in_box(<card>) | face_up(<card>) | (holder(<tile>) is <player>) | (holder(<card>) is none)
        pays? (can pay <cost>) | pays? (can (<head 1 -hidden>)) | acts? (can buy) | acts? (can trade(<good>))
    """,
    "order_sign": "< | <= | > | >=",
    "equal_sign": "is | is not | == | !=",
    "colour": """
        red | green | colour.blue
        --
        <card>.colour | next(<colour>, every colour) | step(<colour>, reverse(every colour), <number>)
        risky? previous(<colour>, <colours>)
    """,
    "good": "wood | wood | ore | gem -- previous(<good>, every good)",
    "card": "ace | red_pip | green_pip#2 | card.7 --",
    "tile": "ash | birch | cedar | cedar#2 --",
    "player": "me | start_player | player1 | next(me, players) -- previous(<player>, players) | risky? holder(<tile>)",
    "numbers": "xs | [1, 2] | (0..2) | [n, my m] -- (<amount>..<amount>) | max(<grid>) | min(<grid>) | flatten(<grid>)",
    "grid": """
        [[1, 2], [1], xs]
        --
        [<numbers>, <numbers>] | subsets(top(<numbers>, 4), <amount>) | (<numbers @:U> for @ in <Us>)
        (<grid> + <grid>) | (<grid> - [<numbers>]) | (<grid> sorted by it) | (<grid> with highest it) | distinct(<grid>)
    """,
    "colours": "(every colour) | my seen | [red, blue] --",
    "goods": "(every good) | [wood, ore] | [ore, gem] | values? wares --",
    "cards": """
        row | my city | pile[red] | (every card.blue_pip) | hand? my hand | secretive hidden? deck
        --
        pile[<colour>] | <colour>.pile | <player>.city | secretive hidden? <player>.hand
    """,
    "tiles": "market | my shelf | (every tile) -- <player>.shelf",
    "players": "players | (every player) --",
    "cost": """
        (1 wood) | (2 wood) | (1 ore) | (1 gem) | (1 wood and 1 ore) | (1 chit) | (1 point) | asks? (any 1 of good)
        --
        (<amount> <good>) | (<amount> <good>) | (<cost> and <cost>) | (<cost> + <cost>) | (<cost> - <cost>)
        (<cost> * <amount>) | (if <flag> then <cost> else nothing) | sum(<cost @:U> for @ in top(<Us>, 2))
        asks? (any 2 of [wood, gem]) | asks? (any (<amount>) of <goods>) | asks? debt
        values asks? <tile>.price | values asks? toll(<colour>)
    """,
}

# An effect can't fail and may stand in a head. An event may not: it can use chance and ask others.
STEPS = {
    "effect": """
        add 1 to my m | set done to <flag> | set n to <number> mod 7 | subtract <amount> from my marks[<colour>]
        set xs to top(<numbers>, 4) | add <colour> to my seen | subtract <colours> from my seen
        add <amount> to level[<tile>] | set my kept to first(<cards>) | set debt to <cost>
        set start_player to <player> | say "{<number -pays -acts>} and {<Us -pays -acts>}"
        gains? gain <cost> | gains? gain <amount> <good> | gains? gain <number> mod 9 points for "{<colour 0>}"
        loses? lose <cost> | loses? lose <amount> <good> | loses? lose <amount> points for "fines"
        move <cards> to <place> | move <card> to top of <place> | remove first(<cards>) | draw 1 from row to <place>
        move <tile> to my shelf | move top(my shelf) to market | move elm to <seat_of_law>
        calls? tidy(<colour>) | calls? countdown(<amount>) | calls? boon[<colour>]
        --
        (<effect>), (<effect>) | (<effect>), (<effect>) | if <flag> then (<effect>)
        if <flag> then (<effect>) else if <flag> then (<effect>) else nothing
        repeat <amount> times (<effect>) | while n < 2 do (add 1 to n, add 1 to my m)
        for each @ in top(<Us>, 3) do (<effect @:U>)
        for each colour where <flag it:colour> do (<effect colour:colour>)
        let @ = <U>, (<effect @:U>) | let @ = <Us>, (<effect @:Us>) | let @ = <cost>, (<effect @:cost>)
        as <player> do (<effect -asks -hand -calls -acts -pays>)
        asks? choose @ from [<U>, <U 0>] asking "Which, {me}?", (<effect @:U>)
        asks? either "a" (<effect>) or "b" (<head -hidden>) | asks? may "do" (<head -hidden>) else (<effect>)
        asks? try (<head -hidden>) else (<effect>)
    """,
    "head": """
        pays? pay <cost> | pays? pay <price> | pays? pay <amount> <good> | pays? pay <cost> to <player>
        pays? pay <cost> without substitutes | require <flag> | require <flag> because "it is {<number 0>}"
        once per <period> | limit <amount> per game
        calls pays? <tile>.use(<amount>) | acts? trade(<good>) | acts? climb(<amount>)
        --
        (<head>), (<head>) | (<effect>), (<head>) | (<effect>), (<head>) | (<head>), (<effect>)
        if <flag> then (<head>) else (<effect>) | repeat 2 times (<head>)
        for each @ in top(<Us>, 2) do (<head @:U>) | let @ = <number>, (<head @:number>)
        asks? choose @ from top(<Us -hand>, 4), (<head @:U>)
        asks? choose tile where <flag it:tile>, (<head tile:tile>)
        asks? choose @ from subsets(top(<colours>, 3), 2), (<head @:colours>)
        asks? choose @ from row, move @ to <place>, (<head @:card>)
        asks hand? choose @ from my hand where <flag it:card>, (<head @:card>), move @ to <place>
        asks? either (<head>) or (<head>) or (<effect>) | asks? either "a" (<head>) or "b" (<head>)
        asks pays? (may repeat up to 2 times "more" pay 1 wood, (<effect>)), (<head>)
        asks pays? (may repeat "again" limit 2 per round, pay 1 wood, gain 1 ore), (<head>)
    """,
    "action": "<head -hidden> -- (<head -hidden>), (<event>) | (<head -hidden>), (<effect>)",
    "event": """
        draw <amount> from deck to my hand | draw 1 from bag to <place> | move my hand to bag, shuffle bag
        move row to top of deck, shuffle deck | shuffle row, move row to deck | shuffle my hand
        look at top(deck, 2) | reveal top(my hand) | move top(my hand) to tucked[<tile>] | discard(my hand)
        secretive hidden? move first(<player>.hand) to my hand | risky? deal 2 from deck to row
        calls? <tile>.reward | acts? may buy | acts? try trade(<good>) | acts? may turn | risky acts? climb(1)
        --
        (<event>), (<event>) | (<effect>), (<event>) | if <flag> then (<event>) else (<effect>)
        ordered? roll @ from [<U>, <U 0>], (<effect @:U>) | ordered? roll @ from 1..6, (<event @:number>)
        ordered? with chance <amount> in 3 do (<event>) else (<effect>)
        risky ordered? roll @ from <Us>, (<effect @:U>)
        may "go" (<action>) else (<effect>) | try (<action>) | may repeat up to 2 times "on" (<action>)
        may choose @ from top(<Us -hand -hidden>, 3), (<action @:U>) | may either (<action>) or (<action>)
        look at top(deck, 2), may choose @ from top(deck, 2), move @ to my hand
        as <player> do (<event>) | for each player where <flag it:player> do (<effect>)
        for each player in top(<players>, 2) do may "join" (<action>)
        pays? let @ = me, as <player> do may "deal" pay 1 ore to @, as @ do pay 1 chit to player1 without substitutes
        if n is 6 and <flag> then end game
    """,
    "hazard": """
        safe? nothing | risky? say "{12 / <holding> rounded up}" | risky? set n to 6 mod <holding>
        risky? set done to 5 / <holding> rounded down > 1 or true | risky? add first(my hand).rank to my m
        risky? climb(0) | risky? choose @ from row | risky? either pay 2 ore or pay 1 gem
        risky? say "{first(my hand).rank}" | risky? say "{xs[1]}"
    """,
    "holding": "my wood | my ore | my gems | count(row) | (my m - 3)",
    "place": "row | my hand | my city | pile[<colour>] | deck | bag",
    "seat_of_law": "forum | my office",
    "interlude": """
        nothing | set start_player to next(start_player, players) | draw 1 from deck to row
        for each player at once do (<secret 1>) | for each player at once do (<secret 1>), move my sleeve to my hand
        (for each player at once do (<secret 1>)), as first(players with highest it.bid) do gain 1 gem
    """,
    "secret": """
        choose @ from 0..2, set my bid to @ + count(next(me, players).city)
        may choose @ from my hand, move @ to my sleeve | either gain 1 chit or lose 1 chit
        --
        (<secret>), (<secret>) | if my chits > 1 then (<secret>) else (<secret>)
    """,
}

# A hook on a gain may only lose, and one on a loss neither, so that they don't set each other off for ever.
HOOKS = {
    "hook": "<price_hook> | <value_hook> | ordered? <flow_hook> | ordered? <step_hook> | ordered? <step_hook>",
    "tile_hook": """
        <hook this:tile> | <hook this:tile> | <hook this:tile> | <price_hook this:tile>
        ordered? after round do <effect 1 +values +gains> | ordered? before anyone buy do <effect 0 +gains actor:player>
        ordered? after anyone <deed> when actor is not me do <event 1 USUAL actor:player>
    """,
    "named_hook": """
        ordered? <hook> | ordered? <hook> | ordered? <moment> round do for each player do <event 1 USUAL>
        pricing? modify cost add <discount> | pricing? modify cost add 1 wood
    """,
    "discount": "2 wood | 2 wood | 1 wood and 1 ore | 3 wood and 1 gem",
    "law_rule": "[] | [] | ['<hook>']",
    "when": "~ | ~ | when <flag 1>",
    "deed": "buy | trade | climb | turn.work | turn.shop | tile.use",
    "stage": "tidy | countdown | turn | turn.rest | tile.reward | boon",
    "step_hook": """
        before <deed> <when> do <head 1 USUAL> | before <stage> <when> do <effect 1 USUAL>
        after <deed> <when> do <action 1 USUAL +hand> | after <stage> <when> do <event 1 USUAL +hand +hidden>
        instead of <deed> <when> do (<head 1 USUAL>), original | instead of <stage> <when> do original, <effect 1 USUAL>
        instead of trade <when> do original(<good 1 good:good>) | instead of tidy do <effect 1 USUAL colour:colour>
        instead of turn.rest do original, original
        offer extra_@ in turn <when> do <action 1 USUAL +hand +calls> | offer more_@ "More" in turn do <head 1 USUAL>
        allow paying <cost 1> for <payer> <when> | allow paying nothing for <payer> do <head 0>
    """,
    "flow_hook": """
        pricing? modify cost subtract <discount> | pricing? modify cost of buy subtract <discount>
        ordered? <moment> gain <stock> <when> do <effect 1 +values +loses amount:number>
        ordered? <moment> lose <stock> <when> do <effect 1 +values amount:number>
        ordered? <moment> pay <stock> <when> do <effect 1 +values +gains +loses amount:number>
        ordered? after <flow> <stock> do <event 1 +values +asks amount:number>
        ordered? before <flow> <stock> do either "this" add 1 to my m or "that" nothing
        ordered? before pay <stock> do lose <amount> what | risky ordered? after gain <stock> do gain 1 what
        ordered? before <flow> <stock> when not done do set done to true, <gain_or_lose> <amount> what
        ordered? instead of <flow> <stock> <when> do original(<odd_amount>)
        ordered? instead of <flow> <stock> <when> do original(<odd_amount>)
        ordered? instead of <flow> <stock> do original, original(<odd_amount>)
        ordered? instead of gain <stock> <when> do <effect 1 +values +loses amount:number>
        ordered? modify gain <stock> <when> <number_change> | ordered? modify lose <stock> <number_change>
    """,
    "moment": "before | after",
    "gain_or_lose": "gain | lose",
    "flow": "gain | lose | pay",
    "stock": "wood | wood | ore | gem | good | good | good.ore | points",
    "odd_amount": "amount + 2 | amount * 3 | amount - 2 | 0 - amount | 0 | 5 | <number 1 amount:number> mod 9",
    "payer": "buy | trade | climb",
    "price_hook": """
        modify <priced> <when> <cost_change> | modify <priced> <cost_change> <when> | modify cost <cost_change>
        modify cost <cost_change> <cost_change> | modify tile.price <cost_change>
        substitute <good 0> for <good 0> <when> | substitute [ore, gem] for wood in <payer>
    """,
    "priced": "cost | cost of <payer> | cost of buy | tile.price | toll",
    "cost_change": """
        add <price> | add <cost 1> | subtract <price> | subtract <cost 1> | subtract 2 wood | subtract any 1 of good
        multiply by 2 | ordered? to <price> | ordered? to value + 1 wood
    """,
    "value_hook": """
        modify <figure> <when> <number_change> | modify <figure> <number_change> <number_change>
        modify buy.tile keep <flag 1 it:tile> | modify wares keep <flag 1 it:good>
        ordered? modify wares add gem | ordered? modify buy.tile subtract <tile 0>
    """,
    "figure": "bonus | bonus | handicap | scale | tile.worth",
    "number_change": """
        add <amount 1> | subtract <amount 1> | multiply by <digit> | ordered? at least <digit>
        ordered? at most <digit>
        ordered? to <number 1 value:number> mod 5
    """,
}

DECLARATIONS = {
    "seats": "1 | 2 | 2 | 3 | 4 | {min: 1, max: 4} | {min: 2, max: 3}",
    "truth": "true | false",
    "visibility": "all | nobody",
    "order": "-1 | 0 | 0 | 1",
    "period": "round | round | turn | buy | tidy",
    "limit": "none | 2 | 4 | 6 | 3 + me.number",
    "price": "1 wood | 1 wood | 2 wood | 1 ore | 1 wood and 1 gem | any 2 of good | 1 ore and any 1 of [wood, ore]",
    "lot": "deck | bag",
    "end": "~ | top of",
    "gift": "ash | birch | cedar | [ash, birch] | [ash, cedar] | [birch, cedar]",
    "ranking": "[my points] | [my points, my wood] | [0 - my points, <number 1 -risky>] | [my points mod 2]",
    "invariant": "count(row) <= count(every card) | my bid >= 0 | <flag 1> or n < 7 | risky? <flag 1> or n < 5",
}
