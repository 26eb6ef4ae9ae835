"""Writes random rules that are well typed, with every sort of expression, step and hook that tuning rewrites."""

from random import Random

SECTIONS = """\
kinds:
  stall: {fields: {colour: colour, size: number, wares: list of colour, price: cost, worth: number}}
components:
  stall:
%(stalls)s
  charm:
    gong: {rules: "allow paying 1 plum for errand"}
    bell: {rules: "modify bonus add 2"}
    drum: {rules: "after gain apple do %(trigger)s"}
    harp: {rules: "modify cost subtract 1 pear"}
    lute: {rules: "substitute plum for apple"}
state:
  m: {type: number, per: player}
  xs: list of number
  seen: {type: list of colour, per: player, reset: errand}
  level: {type: number, per: stall}
  done: flag
values:
  bonus: %(bonus)s
  stalls_of(colour): every stall where %(filter)s
actions:
  errand: %(errand)s
  visit(stall): %(visit)s
procedures:
  tidy(colour): %(tidy)s
phases:
  setup: |
    move every card to row
    for each player do gain 3 apples and 2 pears and 2 plums
  play: repeat 3 times for each player do (%(turn)s)
"""

# By type. A word in braces is a type, or one of the names below.
FORMS = {
    "number": [
        *("{digit}", "n", "my m", "my apples", "count(row)", "count(my hand)", "{stall}.size", "level[{stall}]"),
        *("({number} + {number})", "({number} - {number})", "({number} * {digit})", "({number} mod 3)", "{bonus}"),
        *("min({number}, {number})", "max({number}, {number})", "count({stalls})", "sum({numbers})", "{stall}.worth"),
        *("first({numbers})", "last({numbers})", "(if {flag} then {number} else {number})", "count({colours})"),
    ],
    "flag": [
        *("done", "({number} > {number})", "({number} is {number})", "({colour} is {colour})", "(not {flag})"),
        *("({flag} and {flag})", "({flag} or {flag})", "({colour} in {colours})", "({stalls} is empty)"),
        *("({colours} is not empty)", "any({flag@stall} for @ in {stalls})", "all({flag@stall} for @ in {stalls})"),
        *("({colour} in {stall}.wares)", "({stall} in {stalls})", "(king in row)", "(my hand is not empty)"),
    ],
    "colour": ["red", "green", "blue", "{stall}.colour", "(if {flag} then {colour} else {colour})"],
    "stall": ["stall.s0", "stall.s3", "stall.s13", "first({stalls} + [stall.s1])"],
    "numbers": [
        *("xs", "[{number}, {number}]", "(1..min(4, {number}))", "({number@stall} for @ in {stalls})"),
        *("({numbers} + {numbers})", "({numbers} - [{number}])", "distinct({numbers})"),
    ],
    "colours": [
        *("my seen", "(every colour)", "{stall}.wares", "(@ for @ in every colour where {flag@colour})"),
        *("({colour@stall} for @ in {stalls})", "distinct({colours})", "({colours} - {colours})", "[{colour}]"),
        *("flatten(@.wares for @ in {stalls}){@stall}", "(my seen - my seen)"),
    ],
    "stalls": [
        *("(every stall)", "[stall.s2, stall.s5, stall.s2]", "{stalls_of}", "({stalls} sorted by it.size)"),
        *("(@ for @ in {stalls} where {flag@stall})", "({stalls} where it.colour is {colour})", "top({stalls}, 3)"),
        *("(every stall where {colour} in it.wares and level[it] < 2)", "({stalls} sorted by it.size descending)"),
    ],
    "cost": ["1 apple", "1 pear and 1 plum", "any 2 of fruit", "{stall}.price", "(min(2, {number})) pears"],
    "effect": [
        *("set n to ({number}) mod 7", "add 1 to my m", "set done to {flag}", "add 1 to level[{stall}]"),
        *("set xs to top({numbers}, 5)", "add [{colour}] to my seen", "gain {cost}", "lose {cost}", "gain 1 point"),
        *("({effect}), ({effect})", "if {flag} then ({effect}) else ({effect})", "repeat 2 times ({effect})"),
        *("for each @ in top({stalls}, 4) do ({effect@stall})", "let @ = {number}, ({effect@number})"),
        "for each @ in (every colour where count(my seen, it) < 1) do add [{colour@colour}] to my seen",
    ],
    "head": [
        *("pay {cost}", "require {flag}", "({effect}), ({head})", "({head}), ({head})", "({head}), ({effect})"),
        *("choose @ from {stalls}, ({head@stall})", "choose @ from {colours}, ({head@colour})"),
        *('either "a" ({head}) or "b" ({head})', "if {flag} then ({head}) else ({effect})"),
        "choose @ from row, move @ to my hand, require row is not empty{@card}",
    ],
    "turn": [
        *("try errand", "may visit({stall})", "tidy({colour})", "({turn}), ({turn})", "({turn}), ({turn})"),
        *('may "it" ({head}) else ({effect})', 'may repeat up to 2 times "more" ({head})', "set done to can errand"),
        *("may choose @ from {stalls}, try visit(@){@stall}", "if {flag} then ({turn}) else ({turn})"),
        *("for each @ in top({colours}, 2) do ({turn@colour})", "draw 1 from row to my hand", "move my hand to row"),
        *("move {charm} to my worn", "roll @ from every colour, ({turn@colour})", "({effect}), ({turn})"),
    ],
}
LEAVES = {"number": 6, "flag": 1, "colour": 3, "stall": 3, "numbers": 1, "colours": 2, "stalls": 2, "cost": 3}
LEAVES |= {"effect": 2, "head": 2, "turn": 3}  # how many of the first forms will do at the bottom


class Writer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.names = 0
        self.values = False  # whether the named values can be used

    def write(self, sort, depth, scope=()):
        """In a form, `@` is a new name; `{flag@stall}` is a flag in which that name stands for a stall."""
        if sort in ("digit", "charm"):
            return self.random.choice("0123" if sort == "digit" else ["gong", "bell", "drum", "harp", "lute"])
        if sort == "bonus":
            return "bonus" if self.values else "2"
        if sort == "stalls_of":
            return f"stalls_of({self.write('colour', depth, scope)})" if self.values else "(every stall)"
        if (named := [name for name, type_ in scope if type_ == sort]) and self.random.random() < 0.7:
            return self.random.choice(named)
        form = self.random.choice(FORMS[sort] if depth > 0 else FORMS[sort][: LEAVES[sort]])
        self.names += 1
        name, text = f"v{self.names}", ""
        for piece in form.split("{"):
            hole, _, rest = piece.rpartition("}")
            inner, _, bound = hole.partition("@")
            if inner:
                text += self.write(inner, depth - 1, (*scope, (name, bound)) if bound else scope)
            text += rest.replace("@", name)
        return text

    def stall(self, number):
        colours = ["red", "green", "blue"]
        fields = {
            "colour": self.random.choice(colours),
            "size": self.random.randrange(4),
            "wares": f"[{', '.join(self.random.sample(colours, self.random.randint(1, 2)))}]",
            "price": self.random.choice(["1 apple", "2 pears", "nothing"]),
            "worth": self.random.choice(["1", "this.size + 1", "this.size + n" if number % 2 else "3"]),
        }
        return f"    s{number}: {{{', '.join(f'{field}: {value}' for field, value in fields.items())}}}"


def random_sections(seed):
    writer = Writer(seed)
    parts = {"stalls": "\n".join(map(writer.stall, range(14)))}
    parts["bonus"] = f"0 + {writer.write('number', 2)}"
    parts["filter"] = writer.write("flag", 2, (("it", "stall"), ("colour", "colour")))
    writer.values = True
    parts["trigger"] = writer.random.choice(["add 1 to my m", "may pay 1 pear", "gain any 1 of [pear, plum]"])
    parts["errand"] = f"({writer.write('head', 4)}), pay 1 apple"
    parts["visit"] = writer.write("head", 3, (("stall", "stall"),))
    parts["tidy"] = writer.write("effect", 3, (("colour", "colour"),))
    parts["turn"] = ", ".join(f"({writer.write('turn', 4)})" for _ in range(4))
    return SECTIONS % parts
