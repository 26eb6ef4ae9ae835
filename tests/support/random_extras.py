"""Further forms for random rulesets: a board, a supply, early ends and more. random_forms.py has the notation."""

# Each is put in front of the first text of the game that is its key.
DECLARED = {
    "  law: {rules:": """\
  cell: {board: <layout>}
  side: {board: {edges: cell}}
  corner: {board: {corners: cell}}
  way: {board: {directions: cell}}
""",
    "fields: {limit: number}}": "supply: <supply>, ",
    "  debt: cost": "  claimed: {type: list of cell, start: '[a1, b2]'}\n",
    "  discard(from": "  appraise: {gives: number, do: '(<effect 1 USUAL +giving>), end with <number 1>'}\n",
    "  hazel: {rule": "  holly: '<extra_hook>'\n  ivy: '<extra_hook>'\n",
    "      <hazard>": "      <extra_step 2 USUAL +hand +calls +acts +hidden>\n",
}

# These are added to the sorts of their names.
FORMS = {
    "layout": "{grid: square, columns: 3, rows: 3} | {grid: hex, columns: 3, rows: 2}",
    "supply": "9 | 20 | 50",
    "spot": "a1 | b2 | c1 -- first(<spots> + [a2])",
    "spots": """
        claimed | (every cell) | [a1, c2]
        --
        neighbours(<spot>) | neighbours(<spots>) | around(<spot>) | line(<spot>, <way>) | reach(<spot>, <spots>)
        reach(<spot>, <spots>, <amount>) | last(regions(<spots>)) | shortest_path(<spot>, <spot>, <spots>)
        flatten(lines(<spot>, 2)) | last(placements([a1, b1])) | first(turned_placements([a1, b1], <spot>))
        last(flipped_placements([a1, b1, b2], <spot>)) | (<spots> - <spots>) | cells(edge_of(<spot>, <way>))
        (every cell where beside(it, <way>) in <spots>)
    """,
    "sides": "(every side where count(cells(it)) is 2) | edges(b2) -- flatten(edges(@) for @ in top(<spots>, 2))",
    "way": "east | west | opposite(east)",
    "number": """
        in_supply(wood) | count(<spots 1>) | count(<spots 1>)
        --
        in_supply(<good>) | count(<spots>) | count(<spots>) | distance(<spot>, <spot>) | (column(<spot>) - <spot>.row)
        count(longest_trail(<sides>)) | count(longest_trail(<sides>, corners(<spot>))) | count(ends(edges(<spot>)[2]))
        count(reach(first(corners(<spot>)), <sides>)) | sum(<number @:U> for @ in top(<Us>, 2) for @_ in 1..2)
    """,
    "effect": """
        set claimed to distinct(<spots>) | looping? end loop | looping? end loop | giving? end with <digit>
        calls? let @ = appraise, add @ mod 3 to my m
        --
        if <flag> then end <ended> | if <flag> then end <ended> | repeat 3 times (<effect +looping>), add 1 to my m
        for each @ in 1..3 do (<effect +looping @:number>), (<effect +looping>)
        asks? choose up to 2 @ from top(<Us>, 3), (<effect @:Us>)
    """,
    "ended": "turn | turn | round | buy | trade | tidy | countdown",
    "head": """
        pays asks? pay <price> to <player> for <price> | pays? pay 1 wood to next(me, players) for 1 ore
        --
        asks? choose 2 @ from top(<Us -hand>, 4), (<head @:Us>)
        asks? choose (<amount>) different @ from top(<Us -hand>, 4), (<head @:Us>)
        asks? choose 2 @ from top(<Us -hand>, 2) with repeats, (<head @:Us>)
        asks? choose up to 2 @ from top(<Us -hand>, 3), (<head @:Us>)
        asks hand? pay <amount> @ from top(my hand + my city, 3) to <place>, (<head @:cards>)
        repeat 2 times (<effect +looping>), (<head +looping>)
    """,
    "extra_step": """
        <event> | once revealed do (<event>) | may repeat up to 2 times "try" (<action +looping>)
        --
        (<extra_step>), (<extra_step>) | repeat 2 times (<event +looping>), (<extra_step +looping>)
    """,
    "secret": """
        choose @ from 0..2, once revealed do (<event 1 USUAL @:number>)
        may choose @ from my hand, once revealed do move @ to next(me, players).city
    """,
    "extra_hook": """
        <moment> choosing turn <when> do <effect 1 USUAL> | instead of choosing turn when <flag 1> do <effect 1 USUAL>
        instead of choosing turn do (<effect 1 USUAL>), original | modify turn <when> keep it is not <option>
        after buy.tile do <event 1 USUAL tile:tile> | after turn.good <when> do <effect 1 USUAL good:good>
        modify gain <stock> <when> to <cost 1 amount:number> | modify gain wood to amount ore and 1 wood
        after <flow> <stock> <when> do end <ended> | after <deed> <when> do end <ended>
        substitute chit for good <when> | substitute gem for [wood, ore] in <payer>
    """,
    "option": "shop | swap | work",
}
