"""Small games made at random, with hooks, costs, hidden zones and secret variables.

Each card's rule has its own words and line, but many do the same, so that only a leak tells two deals apart.
"""

from random import Random

from riad import Rules
from riad.composition.bundle import Bundle, RulesFile
from tiny import LIBRARY

CARDS = ("jack", "queen", "king", "ace", "joker")

_CARD_RULES = (
    ("after round do gain 1 point", 'after round do gain 1 point for "{c} bonus"', "after round do bonus"),
    ('after round do gain 1 point for "rank {{this.rank}}"', "after round do gain 1 point"),
    ("after turn do try pay 9 coins", "after turn when n > 99 do gain 1 coin", "after anyone turn do nothing"),
    ("after anyone gain coin do try pay 9 gems", "before turn do nothing", "instead of bonus do original"),
    ('offer {c}_trick "Trick of the {c}" in turn do gain 1 coin', "offer {c}_trick in turn do gain 1 coin"),
    ('after round do may "{c} favour" gain 1 gem',),
    ("modify wage add 1", "modify wage to 2", "modify wage multiply by 2"),
    ("modify cost of turn.buy subtract 1 coin", "substitute gem for coin in turn.buy"),
    ("after round do gain this.rank coins", "after gain gem do add 1 to n"),
)
_TRAPS = (
    "before anyone turn.buy do require actor is me",
    "before anyone turn.buy do as actor do lose 1 coin",
    "after round do add 1 to my plan",
)
_STEPS = (
    "gain wage coins",
    "gain 1 gem",
    "bonus",
    "add 1 to n",
    "may pay 1 coin, gain 1 point",
    "try pay any 1 of good",
    "draw 1 from deck to my hand",
    "look at top(deck)",
    "reveal top(deck)",
    "shuffle deck",
    "may choose card from my hand, move card to row",
    "may choose card from my hand, move card to deck",
    "may choose card from my hand, set my kept to [card]",
    "(set my kept to top(deck, 2), look at my kept, may choose card from my kept, move card to my hand)",
    "(set my kept to my hand, may choose card from my kept, nothing)",
    'for each card in my hand do gain 1 point for "holding {card}"',
    'for each card in my hand do gain 1 point for "a {card.rank}"',
    'for each card in top(deck, 1) do say "On top: {card}, worth {card.rank}"',
    'say "{me} holds {my hand}, worth {strength}"',
    'say "King in hand: {king in my hand}"',
    '(let worth = strength, say "Worth {worth}")',
    'try choose x from 1..2 asking "The deck is worth {deck_worth}, and your hand {strength}"',
    "(try choose x from 1..2, set my plan to x)",
    "(if king in my hand then gain 1 coin else gain 1 coin)",
    "for each card in my hand do weigh(card.rank)",
    "for each card in top(deck, 1) do gain card.rank points",
    "(if ace in deck then add 1 to n)",
)
_LEAKY_STEPS = (
    "try choose x from 0..deck_worth",
    "(set my kept to top(deck, 2), set marked to first(my kept), may require marked is king, gain 1 gem)",
    "set my plan to strength",
)

_GAME = """\
format: 1
game: secrets
players: {players}
kinds:
  good: {{counted: true, visible: {screen}}}
  card: {{fields: {{rank: number}}}}
components:
  good: [coin, gem]
  card:
{cards}
zones:
  deck: {{of: card, ordered: true, visible: nobody}}
  hand: {{of: card, per: player, visible: owner, active: {active}}}
  row: {{of: card}}
  worn: {{of: card, per: player, active: true}}
state:
  n: number
  marked: card
  bid: {{type: number, per: player}}
  plan: {{type: number, per: player, visible: owner}}
  kept: {{type: list of card, per: player, visible: owner}}
values:
  wage: 1
  strength: sum(card.rank for card in my hand)
  deck_worth: sum(card.rank for card in top(deck, 1))
rules:
  raise: modify wage at most 9
  scales: after weigh do gain 1 gem
  tithe: after gain coin when amount > 1 do gain 1 point
procedures:
  bonus: gain 1 point
  weigh(weight as number): nothing
choices:
  turn:
    options:
      buy: |
        pay {price}
        gain 2 points
      work: |
        {work}
      scheme: |
        {scheme}
phases:
  setup: |
    move every card to deck, shuffle deck
    for each player do draw 1 from deck to my hand, gain 1 coin
  round: |
    {bidding}
    for each player do turn
  play: |
    repeat 2 times round
    as player1 do choose x from 1..2
"""


def secret_text(seed):
    random = Random(seed)

    def steps():
        chosen = [random.choice(_LEAKY_STEPS if random.random() < 0.03 else _STEPS) for _ in range(3)]
        return "\n        ".join(chosen)

    families, cards = random.sample(_CARD_RULES, 2), []
    for rank, name in enumerate(CARDS, 1):
        rules = [random.choice(family).format(c=name) for family in families]
        rules += [random.choice(_TRAPS)] * (random.random() < 0.03)
        cards += [f"    {name}:", f"      rank: {rank}", "      rules:", *(f"        - '{rule}'" for rule in rules)]
    return _GAME.format(
        players=random.choice((2, 2, 3)),
        screen=random.choice(("all", "owner")),
        cards="\n".join(cards),
        active=random.choice(("true", "true", "true", "false")),
        price=random.choice(("1 coin", "2 coins", "any 2 of good")),
        work=steps(),
        scheme=steps(),
        bidding=random.choice(("nothing", "for each player at once do choose offer from 1..2, set my bid to offer")),
    )


def secret_rules(seed):
    return Rules(Bundle(RulesFile("game.yaml", secret_text(seed)), (), (), LIBRARY))
