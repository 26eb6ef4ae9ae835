"""A game that rolls random numbers, lists and costs, and keeps the result of every operation on them in a variable."""

from functools import cache

from tiny import rules_of

RESULTS = {
    "number": """
        a + b; a - b; a * b; -a; abs(a); min(a, b); max(a, b, 3); number(a < b); a mod d; a / d rounded down
        a / d rounded up; huge mod d; huge / d rounded up; sum(xs); min(xs); max(xs); first(xs); last(xs); count(xs, a)
        position(a, xs); position(ys, grid); count(grid, ys); step(a, xs + [a], b); next(a, [a] + xs); (xs + [b])[1]
        amount(price, pear); total(price); count(pile); count(xs where it > a)
        count(reach(b2, spots, a)); count(regions(spots)); count(shortest_path(a1, c2, spots))
        sum(it.length for it in shortest_path(a1_nw, b2_se, walls)); count(reach([a1_nw, c3_se], walls))
        sum(it.length for it in longest_trail(top(walls, 8), [a1_se]))
    """,
    "flag": """
        a is b; a <= b; a >= b or a > 1; xs is ys; xs < ys; grid >= [xs]; a in xs; ys in grid; any(flags); all(flags)
        any(x > a for x in xs); all(x > a for x in xs); xs is empty; price is rebate; can pay price - rebate
        can (pay price, pay rebate)
    """,
    "list of number": """
        a..b; xs + ys; xs - ys; xs - [a]; first(xs, a); last(xs, b); reverse(xs); distinct(xs); flatten(grid); min(grid)
        max(grid); rotate(xs, a); xs sorted by it mod 3; xs sorted by [it mod 2, it mod 3] descending
        xs with highest it mod 4; xs with lowest [it mod 2, a]
    """,
    "list of list of number": "subsets(top(xs, 6), b); distinct(grid); grid - [ys]; grid sorted by it",
    "cost": "price + rebate; price - rebate; price - rebate - rebate; price * a; sum([price, rebate, price])",
}
STEPS = """
    move every card to deck, set pile to row
    repeat 25 times
      roll x from -9..9, set a to x
      roll x from -3..12, set b to x
      roll x from [-7, -1, 2, 5], set d to x
      roll x from [-999999999999999, 4294967296, 1000000000000000], set huge to x
      fill, set ys to top(xs, b), fill
      set grid to top([xs, ys, empty] + grid, 20)
      set flags to (x > a for x in ys)
      set spots to every cell where (position(it, every cell) * b + a) mod 7 > 1
      set walls to every wall where (position(it, every wall) * a + b) mod 5 > 0
      ask, set rebate to price, ask
      work_out
      gain 2 apples and 1 pear and 2 plums
      try pay price - rebate
      with chance 2 in huge * number(huge > 0) + number(huge < 0) do gain 1 point
      choose colour
"""
SECTIONS = """
kinds:
  cell: {board: {grid: square, columns: 3, rows: 3}}
  post: {board: {corners: cell}}
  wall: {board: {edges: cell}, fields: {length: {type: number, default: "1 + position(this, every wall) mod 4"}}}
state:
  spots: list of cell
  walls: list of wall
  a: number
  b: number
  d: number
  huge: number
  xs: list of number
  ys: list of number
  grid: list of list of number
  flags: list of flag
  price: cost
  rebate: cost
  pile: zone of card
%s
procedures:
  fill: |
    set xs to empty
    roll size from [0, 1, 3, 7, 40]
    repeat size times roll x from -5..25, add [x] to xs
  ask: |
    set price to nothing
    repeat 3 times
      roll how_many from 0..2, roll fruit from every fruit, roll other from every fruit
      with chance 2 in 3 do add how_many fruit to price else add any how_many of [fruit, other] to price
  work_out: |
%s
"""


@cache
def every_operation():
    lines = ((type_, line) for type_, text in RESULTS.items() for line in text.strip().splitlines())
    results = [(type_, each.strip()) for type_, line in lines for each in line.split(";")]
    variables = "\n".join(f"  r{at}: {type_}" for at, (type_, _) in enumerate(results))
    steps = "\n".join(f"    set r{at} to {expression}" for at, (_, expression) in enumerate(results))
    return rules_of(STEPS, SECTIONS % (variables, steps))
