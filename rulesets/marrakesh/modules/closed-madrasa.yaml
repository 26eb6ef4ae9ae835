format: 1
module: closed-madrasa
game: marrakesh
version: 1.0
title: The closed madrasa
about: Twelve printed scrolls with instant effects replace the scroll tiles.
in_all: false
conflicts:
  second-hand: The shop trades in scroll tiles, and the closed madrasa has none.

options:
  grey_side: {type: side, default: a, about: "Which side each area shows: a, b or random."}
  yellow_side: {type: side, default: a}
  pink_side: {type: side, default: a}
  orange_side: {type: side, default: a}

enums:
  side: [a, b, random]
  batch: [singles, goods_pairs, people_pairs]

remove:
  - components.oasis.23
  - choices.study.options.refresh

reading:
  remove: Nothing is kept, and there are no stacks to refresh for a dinar.

kinds:
  scroll:
    fields:
      printed_on: {type: side, default: none, about: Scroll tiles have none and stay in the box.}
  keshi_tile:
    fields:
      batch: batch
      keshis: list of keshi

components:
  scroll:
    01: {tier: grey, printed_on: a, title: A keshi tile, effect: take_keshi_tile(singles)}
    02:
      tier: grey
      printed_on: a
      title: 2 dinars or a river step
      effect: either "dinars" gain 2 dinars or "river step" sail(1)
    03:
      tier: grey
      printed_on: a
      title: 2 water or a stair step
      effect: either "water" gain 2 water or "stair step" climb_either(1)
    04: {tier: grey, printed_on: b, title: A keshi tile, effect: take_keshi_tile(singles)}
    05: {tier: grey, printed_on: b, title: 2 points, effect: gain 2 points}
    06:
      tier: grey
      printed_on: b
      title: 3 dates or 2 water
      effect: either "dates" gain 3 dates or "water" gain 2 water

    07: {tier: yellow, printed_on: a, title: A double goods tile, effect: take_keshi_tile(goods_pairs)}
    08:
      tier: yellow
      printed_on: a
      title: 1 of each resource and 2 points
      effect: gain one_of_each_resource and 2 points
    09:
      tier: yellow
      printed_on: a
      title: A step on each staircase and 2 points
      effect: climb_both(1), gain 2 points
    10: {tier: yellow, printed_on: b, title: A double goods tile, effect: take_keshi_tile(goods_pairs)}
    11:
      tier: yellow
      printed_on: b
      title: A dinar, a water and 3 points
      effect: gain 1 dinar and 1 water and 3 points
    12:
      tier: yellow
      printed_on: b
      title: An entertainer facing 3 spectators, once
      effect: choose space from spaces_facing(3) where it in my entertainers asking "Which bonus?", space.bonus(1)
      reading: Once is one unit of the bonus, not one per spectator.

    13:
      tier: pink
      printed_on: a
      title: A bonus facing 3 spectators, once
      effect: choose space from spaces_facing(3) asking "Which bonus?", space.bonus(1)
      reading: Once is one unit of the bonus, not one per spectator.
    14:
      tier: pink
      printed_on: a
      title: Lay in provisions
      text: >
        For each of your provision tiles, lay in 1 resource that it needs, from the supply. You may use this
        twice a season.
      effect: add 1 to my stockings, for each provision in my provisions do lay_in(provision)
      rules: modify scrolls_on_offer when my stockings >= 2 subtract [this]
      reading: A second use lays in only what each provision tile still needs.
    15: {tier: pink, printed_on: a, title: Any sector action, effect: any_sector_action}
    16: {tier: pink, printed_on: b, title: A double keshi tile, effect: take_keshi_tile(people_pairs)}
    17: {tier: pink, printed_on: b, title: Claim 2 oases free, effect: repeat 2 times try claim_free_oasis}
    18:
      tier: pink
      printed_on: b
      title: A vendor in the souk and 3 water
      effect: post_souk_vendor, gain 3 water
      reading: A second use gives only the water.

    19:
      tier: orange
      printed_on: a
      title: Up to 12 resources for 2 points each
      effect: may repeat up to 12 times cash_in, gain 2 points
    20:
      tier: orange
      printed_on: a
      title: Any luxury good out of one stack
      effect: |
        choose stall where stall_height(it) > 0 asking "Look through which stack?"
        look at luxury_pile[stall]
        try dig_out_luxury(stall)
      reading: The player names a stack and then looks through it. Its order is kept.
    21:
      tier: orange
      printed_on: a
      title: A guard with any gate, and any keshi
      effect: require has_room(beige), gain 1 beige, build_free_gate(true)
      reading: The gate costs no dinars, and the guard needs room.
    22:
      tier: orange
      printed_on: b
      title: 3 keshis of different colours
      effect: deploy_different(3, every keshi)
    23:
      tier: orange
      printed_on: b
      title: Up to 3 sets of resources for 6 points each
      effect: may repeat up to 3 times "return a set" pay one_of_each_resource, gain 6 points
    24:
      tier: orange
      printed_on: b
      title: Score 2 oases now
      effect: |
        choose oasis from my oases asking "Score which oasis?"
        score_oasis(oasis)
        try choose another from my oases - [oasis] asking "And which other?", score_oasis(another)
      reading: They are two different oases. A player who has only one scores it once.

  keshi_tile:
    turquoise: {batch: singles, keshis: [turquoise]}
    green: {batch: singles, keshis: [green]}
    pink: {batch: singles, keshis: [pink]}
    black: {batch: singles, keshis: [black]}
    white: {batch: singles, keshis: [white]}
    grey: {batch: singles, keshis: [grey]}
    beige: {batch: singles, keshis: [beige]}
    brown: {batch: singles, keshis: [brown]}
    red: {batch: singles, keshis: [red]}
    purple_purple: {batch: goods_pairs, keshis: [purple, purple]}
    yellow_yellow: {batch: goods_pairs, keshis: [yellow, yellow]}
    orange_orange: {batch: goods_pairs, keshis: [orange, orange]}
    purple_yellow: {batch: goods_pairs, keshis: [purple, yellow]}
    purple_orange: {batch: goods_pairs, keshis: [purple, orange]}
    yellow_orange: {batch: goods_pairs, keshis: [yellow, orange]}
    turquoise_green: {batch: people_pairs, keshis: [turquoise, green]}
    black_white: {batch: people_pairs, keshis: [black, white]}
    pink_grey: {batch: people_pairs, keshis: [pink, grey]}
    beige_brown: {batch: people_pairs, keshis: [beige, brown]}

assumed:
  components.keshi_tile.*.keshis: Printed only on the tiles.

tables:
  chosen_side:
    by: tier
    type: side
    rows: {grey: grey_side, yellow: yellow_side, pink: pink_side, orange: orange_side}
    default: a

zones:
  madrasa_board: {of: scroll, active: true}

state:
  marker: {type: scroll, per: tier, title: Blocked scrolls}
  used_scrolls: {type: list of scroll, reset: turn, title: Scrolls used this turn}
  taken_tiles: {type: list of keshi_tile, title: Keshi tiles set aside}
  stockings:
    type: number
    per: player
    reset: season
    title: Uses of scroll 14 this season
    phrase: the number of your uses of this scroll this season
  laid_in: {type: cost, per: provision, reset: season, title: Laid in for provisions}

values:
  first_blocked: {is: 2, assumed: "Which of an area's three scrolls the marker starts on is printed only on the board."}
  tiles_left(batch):
    phrase: the keshi tiles left of the {batch}
    is: every keshi_tile where it.batch is batch and it not in taken_tiles

rules:
  lay_out_areas: |
    instead of set_up_madrasa do for each tier
      if chosen_side[tier] is random then (roll side from [a, b], lay_out_area(tier, side))
      else lay_out_area(tier, chosen_side[tier])
  free_scrolls: modify scrolls_on_offer to madrasa_board where it is not marker[it.tier] and it not in used_scrolls
  no_stacks: instead of show_new_scrolls do nothing
  use_and_block: |
    instead of take_scroll
      add [scroll] to used_scrolls
      scroll.effect
      set marker[scroll.tier] to scroll
  spend_stores:
    rule: modify provision.needs subtract laid_in[provision]
    reading: What was laid in is spent first, on its own tile, and is gone after that season's provisions.

procedures:
  lay_out_area(tier, side):
    phrase: lay out the {tier} area on side {side}
    do: |
      let printed = every scroll where it.tier is tier and it.printed_on is side
      move printed to madrasa_board
      set marker[tier] to printed[first_blocked]

  lay_in(provision):
    phrase: lay in, from the supply, 1 resource for {provision}
    do: |
      try
        choose resource where amount(provision.needs, it) > 0 asking "Lay in what for provision tile {provision}?"
        add 1 resource to laid_in[provision]

  deploy_different(how_many as number, colours as list of keshi):
    phrase: deploy {how_many} keshis of different colours
    do: |
      if how_many > 0 then try
        choose keshi from colours where has_room(it) asking "Deploy which keshi?"
        gain 1 keshi
        deploy_different(how_many - 1, colours - [keshi])

actions:
  take_keshi_tile(batch):
    phrase: take a keshi tile of the {batch}, and deploy its keshis
    reading: A tile can be taken if there is room for at least one of its keshis.
    do: |
      choose tile from tiles_left(batch) where any(has_room(keshi) for keshi in it.keshis) asking "Take which tile?"
      add [tile] to taken_tiles
      if count(tiles_left(batch)) is 1 then set taken_tiles to taken_tiles where it.batch is not batch
      for each keshi in tile.keshis do gain 1 keshi

  dig_out_luxury(stall):
    phrase: take any luxury good out of {stall}, paying no goods
    do: |
      choose luxury from luxury_on_top[stall] + luxury_pile[stall] asking "Take which luxury good?"
      pay luxury.price - sum(amount(luxury.price, good) good for good in goods)
      take_luxury(luxury)

choices:
  cash_in:
    phrase: return a resource
    ask: What do you return for 2 points?
    options:
      resource: {title: A resource, do: pay any 1 of resource}

patch:
  choices.study.options.buy.title: Use a scroll
  invariants.scrolls_conserved: |
    count(madrasa_board) is 3 * count(every tier) and all(in_box(scroll) for scroll in every scroll - madrasa_board)

with:
  desert-towns:
    remove:
      - components.town.03
      - components.town.10
  gems:
    patch:
      components.scroll.05.title: 2 points or a gem
      components.scroll.05.effect: either "points" gain 2 points or "gem" draw_gem
    choices:
      cash_in:
        options:
          gem:
            title: A stored gem
            do: choose gem from my stored_gems asking "Return which gem?", return_gem(gem)
    procedures:
      return_gem(gem):
        phrase: return {gem} to the supply
        do: move gem to gem_supply, shuffle gem_supply
