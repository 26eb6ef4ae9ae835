# All the words with which Riad says a rule, a question or a line of the log. A key is never shown.

# Patterns and their replacements. For a form, the first that fits is taken; all of `mending` apply to a finished text.
forms:
  plural: [['(fish|water|goods|money|sheep|wool|grain|ore|lumber|salt)$', '\1'], ['sis$', 'ses'], ['([^aeiou])y$', '\1ies'], ['(ss|x|ch|sh)$', '\1es'], ['s?$', 's']]
  singular: [['(goods|ss|sis)$', '\1'], ['ies$', 'y'], ['s$', '']]
  third_person: [['^have\b', 'has'], ['^are\b', 'is'], ['^(\w*(?:o|ss|sh|ch|x))\b', '\1es'], ['^(\w*[^aeiou\W])y\b', '\1ies'], ['^(\w+)', '\1s']]
  negation: [['^you have\b', "you don't have"], ['^you can\b', "you can't"], ['^(.*?\b(?:is|are))\b', '\1 not'], ['^', "it isn't so that "]]
  of_another: [['\byour\b', 'their'], ['\byou\b', 'they']]
  bare: [['^(?:the|that|an?) ', '']]
mending:
  - ['\b([Yy]ou) is\b', '\1 are']
  - ['\b([Yy]ou) has\b', '\1 have']
  - ["\\byou's", 'your']
  - ['\b([Aa]) (?=[aeio])', '\1n ']
  - ['\b(?:[Tt]he|[Aa]n?) (the|that|an?|your|its?|each|this|any|those)\b(?! (?:is|and|or)\b)', '\1']
  - ['\b(of|in|on|for|among|to|by|from|with|at) (?:for|with)\b(?! each)', '\1']
  - ['\bis (has|can)\b', '\1']
  - ['\bthe (\w+) of it\b', 'its \1']
  - ['\bthe how many\b', 'that many']
  - ['\b1 time\b', 'once']
  - ['\bas many (water|money|wool|grain|ore|lumber|salt)\b', 'as much \1']
  - ['\bthe another\b', 'the second']
  - [' +([,.:;])', '\1']
  - ['  +', ' ']

things:
  you: you
  it: it
  this: this {kind}
  that: that {name}
  each: each one
  a: a {name}
  the: the {name}
  all: all {name}
  usual: the usual {name}
  some: some
  your: your {name}
  owned: "{owner}'s {name}"
  its: its {name}
  inside: "{things} in {place}"
  part: the {name} of {owner}
  keyed: "{name} for {keys}"
  with: "{name} with {arguments}"
  object: "{name} {argument}"
  and: "{first} and {last}"
  or: "{first} or {last}"
  comma: ", "
  player_count: the number of players
  actor: that player
  so_far: what it was
  "true": so
  "false": not so
  none: none
  empty: nothing
  nothing: nothing
  plural_mark: (s)

amounts:
  number_of: the number of {things}
  held: the number that {owner} has of {unit}
  so_many: "{count} {unit}"
  so_many_of: "{count} of {unit}"
  as_many: as many {unit} as {count}
  as_many_of: as many of {unit} as {count}
  any: any {count} {units}
  any_of: any {count} of these — {units}
  any_many: "{units} of your choice, as many as {count}"
  one_of: a choice of {units}
  any_among: any {count} of {units}
  for_each: "{amount} for each of {things}"
  for_every: "{amount} for every {size} of {things}"
  named: "{amount} ({name})"
  less: "{left}, less {right}"

values:
  "+": "{left} plus {right}"
  "-": "{left} minus {right}"
  "*": "{left} times {right}"
  whole +: the sum of {left} and {right}
  whole -: the difference of {left} less {right}
  mod: the remainder of {left} divided by {right}
  joined: "{left} and {right}"
  without: "{left} other than {right}"
  negative: minus {value}
  division: "{left} divided by {right}, rounded {way}"
  range: the numbers from {low} to {high}
  "and": "{left} and {right}"
  "or": "{left} or {right}"
  neither: "neither of these holds: {left}; or {right}"
  not_all: "this is not so: {condition}"
  either: either {options}
  is: "{left} is {right}"
  is not: "{left} is not {right}"
  "<": "{left} is less than {right}"
  "<=": "{left} is at most {right}"
  ">": "{left} is more than {right}"
  ">=": "{left} is at least {right}"
  in: "{left} is among {right}"
  not in: "{left} is not among {right}"
  is_empty: there is nothing among {list}
  is_not_empty: there is something among {list}
  is_flag: "{owner} is {name}"
  holds: "{name} is marked"
  if: "{then} if {condition}, or else {otherwise}"
  only_if: "{then}, provided {condition}"
  can: you can {steps}
  item: number {position} of {list}
  copies: the copies of {thing}
  where: "{list} where {condition}"
  whose: "{list} whose {rest}"
  each: "{item}, for each of {list}"
  sorted: "{list}, in order of {key}"
  descending: "{list}, in falling order of {key}"
  highest: those of {list} where {key} is highest
  lowest: those of {list} where {key} is lowest
  capped: "{value}, but at most {limit}"
  floored: "{value}, but at least {limit}"

# By name, and by the number of arguments where that matters. One that isn't here is said by its name.
functions:
  abs: the size of {0}
  all: "{0}"
  any: "{0}"
  all_each: "{item}, for every one of {list}"
  any_each: "{item}, for at least one of {list}"
  not_any_each: there is none of {list} for which {item}
  not_all_each: it is not true for every one of {list} that {item}
  amount: the {1} in {0}
  bottom: the last of {0}
  bottom 2: the last {1} of {0}
  count 2: how often {1} is among {0}
  distance: the distance from {0} to {1}
  distinct: the different ones of {0}
  face_up: "{0} is face up"
  first: the first of {0}
  first 2: the first {1} of {0}
  flatten: "{0}"
  holder: the holder of {0}
  in_box: "{0} is out of play"
  in_supply: the supply of {0}
  last: the last of {0}
  last 2: the last {1} of {0}
  longest_trail: the longest trail of {0}
  longest_trail 2: the longest trail of {0} that doesn't pass {1}
  max: the highest of {0}
  min: the lowest of {0}
  name_of: "{0}"
  names: "{0}"
  next: what follows {0} among {1}
  number: 1 if {0}
  position: the place of {0} among {1}
  previous: what comes before {0} among {1}
  reach 2: all that is connected to {0} through {1}
  reach 3: all within {2} steps of {0} through {1}
  regions: the connected groups of {0}
  reverse: "{0}, in reverse order"
  rotate: "{0}, beginning with {1}"
  shortest_path: the shortest way from {0} to {1} through {2}
  step: what lies {2} places after {0} among {1}
  subsets: the sets of {1} of {0}
  sum: the total of {0}
  sum_each: "{item}, added up over {list}"
  top: the top one of {0}
  top 2: the top {1} of {0}
  total: the size of {0}

steps:
  then: "{first}, then {next}"
  and_so: "{first}, {next}"
  after_clause: "{first}; then {next}"
  nothing: do nothing
  original: do it as usual
  do: do {what}
  gain: gain {what}
  lose: lose {what}
  pay: pay {what}
  pay_to: pay {what} to {whom}
  exactly: "{steps}, with no substitutes"
  trade: give {whom} {what} for {received}
  pay_pieces: give up {count} of {source}, to {zone}
  require: only if {condition}
  once: once per {period}
  limit: up to {times} times per {period}
  once_revealed: once all have chosen, {steps}
  let: let the {name} be {value}
  result: "{steps}, and note the {name}"
  set: set {target} to {value}
  mark: from now on, {target}
  add: add {value} to {target}
  subtract: take {value} from {target}
  move: move {what} to {zone}
  move_on_top: put {what} on top of {zone}
  remove: return {what} to the box
  draw: draw {count} from {source} to {zone}
  shuffle: shuffle {zone}
  reveal: show {what} to everybody
  look at: look at {what}
  roll: pick a {name} at random from {source}
  chance: with a chance of {hits} in {out_of}, {steps}
  choose: choose a {name}
  choose_where: choose a {name}, provided {condition}
  choose_from: choose a {name} from {source}
  choose_one_of: choose one of {source}
  choose_exactly: choose {count} of {source}
  choose_up_to: choose up to {count} of {source}
  different: "{count} different ones"
  repeats: "{steps}, repeats allowed"
  either: either {options}
  either_or: "{first}, or {last}"
  either_long: "{first}; or {last}"
  may: you may {steps}
  may_clause: "you may do this: {steps}"
  may_repeat: as often as you like, you may {steps}
  may_repeat_up_to: up to {times} times, you may {steps}
  try: "{steps}, if you can"
  try_clause: if you can, {steps}
  otherwise: "{steps}; otherwise {otherwise}"
  if: if {condition}, {steps}
  twice: "do this twice: {steps}"
  repeat: "do this {times} times: {steps}"
  repeat_often: "do this as often as {times}: {steps}"
  for_ever: again and again, {steps}
  while: as long as {condition}, {steps}
  for_each: for each of {source}, {steps}
  each_player: "{players}, in turn, each do this: {steps}"
  at_once: "{players}, in secret and at the same time, each do this: {steps}"
  as: "{player} does this: {steps}"
  end_game: the game ends
  end_loop: stop there
  end: "{what} ends at once"
  end_with: the result is {value}

rules:
  after: whenever {subject} {deed}
  before: just before {subject} {deed}
  after_phase: after {phase}
  before_phase: before {phase}
  instead: whenever you would {deed}
  instead_phase: in place of {phase}
  anyone: any player
  another: another player
  when: "{rule}, if {condition}"
  if: if {condition}, {rule}
  does: "{moment}, {steps}"
  does_instead: "{moment}, instead {steps}"
  does_clause_instead: "{moment}, do this instead: {steps}"
  flow: "{verb} {what}"
  choosing: make the choice of {name}
  option: "{choice} and {option}"
  field: use the {field} of a {kind}
  chosen: choose the {name} as you {deed}
  choices: what you may choose as the {name} when you {deed}
  options: your options when you {deed}
  flow_amount: the {what} that you {verb}
  cost_of: what you pay to {deed}
  any_cost: whatever you pay
  to: change {value} to {operand}
  add: add {operand} to {value}
  subtract: take {operand} off {value}
  leave_out: leave {operand} out of {value}
  multiply by: multiply {value} by {operand}
  at least: raise {value} to at least {operand}
  at most: cap {value} at {operand}
  keep: keep only those of {value} where {operand}
  further at least: "{changes}, to no less than {operand}"
  further at most: "{changes}, to no more than {operand}"
  offer: when you {deed}, you may {steps} in place of the usual options
  offer_titled: "when you {deed}, you may choose “{title}”: {steps}"
  offer_clause: "when you {deed}, you may choose this: {steps}"
  allow: to {deed}, you may pay {cost} instead
  allow_any: in place of any price, you may pay {cost}
  allow_steps: "{rule}; if you do, {steps}"
  substitute: you may pay {stand_in} in place of {replaced}, one for one
  substitute_in: "{rule}, when you {deed}"

questions:
  which: Which {name}?
  heading: "{heading}: {question}"
  option: which?
  options: "{options}?"
  may: "{steps}?"
  so_far: " ({number} of {count})"
  so_far_up_to: " ({number} of up to {count})"
  unit: What will you {verb} ({number} of {count})?
  pay_with: What will you pay with? {due}
  take: What will you take? {due}
  due: Choose {left}
  due_more: "{chosen} of {count} chosen, choose {left} more"
  needs: "it takes that {condition}"
  discount: What will you {verb}? It is {cost}
  pay_pieces: What will you pay?
  how_to_pay: How will you pay?
  as_usual: pay as usual
  pay_by: pay {cost}, by {giver}
  skip: no, skip this

log:
  skips: "{who} skips {what}"
  chooses: "{who} chooses: {answer}"
  chooses_a: "{who} chooses {what}: {answer}"
  rule: "{tile} takes effect"
  rule_for: "{tile} takes effect for {who}"
  gain: "{who} gains {amount}"
  lose: "{who} loses {amount}"
  pay: "{who} pays {amount}"
  reason: "{line} ({reason})"
  move: "{what}: {source} → {zone}"
  rolled: chance gives {what}
  declines: "{who} chooses not to {deed}"
  box: the box
  shuffle: "Shuffled: {zone}"
  look: "{who} looks at {what}"
  reveal: "Shown to all: {what}"
  roll: "By chance, {name}: {what}"

print:
  starts: "Keep track of this. It starts as {value}"
  change: "{label}: {now}, where it was {was}"
  assumed: has assumed values
  for_game: For {game}.
  adds: What it adds
  leaves_out: What to leave out
  rules: New rules
  changes: What changes
  options: New options
  steps: How to do each thing
  terms: Terms
  components: The components
  was: "{now} Before: {was}"
  when: when you {deed}
  copies: there are {count}
