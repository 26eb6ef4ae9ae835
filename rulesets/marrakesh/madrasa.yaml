# The madrasa: the stacks of scrolls, and buying from them. The scrolls themselves are in scrolls.yaml.
format: 1

enums:
  shelf: [1, 2, 3]

kinds:
  tier:
    fields:
      scholars: number
      price: cost

components:
  tier:
    grey: {scholars: 1, price: 1 date}
    yellow: {scholars: 3, price: 1 date}
    pink: {scholars: 5, price: 2 dates}
    orange: {scholars: 7, price: 3 dates}

zones:
  scroll_box: {of: scroll, visible: nobody, ordered: true}
  scroll_pile: {of: scroll, per: [tier, shelf], visible: nobody, ordered: true}
  scroll_on_top: {of: scroll, per: [tier, shelf]}
  scrolls: {of: scroll, per: player, active: true}

state:
  busy_scholars:
    type: number
    per: player
    reset: turn
    reading: Scholars stay used for the whole turn, through a second madrasa action too.
    look: {hidden: true}
  bought_scroll: {type: flag, per: player, reset: turn, look: {hidden: true}}

values:
  refresh_fee: {is: 1 dinar, phrase: the fee for new scrolls}
  free_scholars: {is: my grey - my busy_scholars, phrase: the number of your unused scholars}
  scrolls_on_offer:
    phrase: the scrolls on offer
    is: flatten(flatten(scroll_on_top[tier, shelf] for shelf in every shelf) for tier in every tier)
  scrolls_of(tier): {is: scrolls_on_offer where it.tier is tier, phrase: "the {tier} scrolls on offer"}
  shelf_height(tier, shelf): count(scroll_on_top[tier, shelf]) + count(scroll_pile[tier, shelf])

procedures:
  set_up_madrasa:
    phrase: set up the madrasa
    do: |
      for each tier
        move every scroll where it.tier is tier to scroll_box
        shuffle scroll_box
        while scroll_box is not empty do for each shelf do draw 1 from scroll_box to scroll_pile[tier, shelf]
      show_new_scrolls

  show_new_scrolls:
    phrase: turn up new scrolls
    do: |
      for each tier do for each shelf where scroll_on_top[tier, it] is empty
        if scroll_pile[tier, shelf] is empty then refill_shelf(tier, shelf)
        draw 1 from scroll_pile[tier, shelf] to scroll_on_top[tier, shelf]

  refill_shelf(tier, shelf):
    reading: Of several tallest stacks, the leftmost gives the tiles.
    do: |
      let tallest = first(every shelf with highest shelf_height(tier, it))
      move bottom(scroll_pile[tier, tallest], shelf_height(tier, tallest) / 2 rounded down) to scroll_pile[tier, shelf]

  turn_over(tier): |
    for each shelf
      move scroll_on_top[tier, shelf] to scroll_pile[tier, shelf]
      draw 1 from scroll_pile[tier, shelf] to scroll_on_top[tier, shelf]

  madrasa_action: {do: may repeat study, phrase: buy scrolls}

  take_scroll(scroll):
    phrase: take {scroll}
    about: Every way of getting a scroll, bought or free.
    reading: An instant effect that can't be carried out lapses, and the scroll can be bought all the same.
    do: |
      move scroll to my scrolls
      scroll.effect

actions:
  buy_scroll(offered as list of scroll):
    phrase: buy one of {offered}
    do: |
      choose scroll from offered where it.tier.scholars <= free_scholars asking "Buy which scroll?"
      pay scroll.tier.price
      add scroll.tier.scholars to my busy_scholars
      set my bought_scroll to true
      take_scroll(scroll)

  take_free_scroll(offered as list of scroll):
    phrase: take, free, one of {offered}
    title: Take a scroll free
    do: |
      choose scroll from offered asking "Take which scroll?"
      take_scroll(scroll)

  refresh_scrolls:
    phrase: pay to see new scrolls, and buy one
    reading: >
      It is offered only to a player who can still buy in that tier after the fee, and the new scroll is the next
      purchase. Scrolls that were taken free don't count as purchases. A river prize is a turn of its own, so it may
      refresh whatever was bought in the round before.
    do: |
      require not my bought_scroll because "only before your first purchase of the turn"
      choose tier where it.scholars <= free_scholars asking "Turn up new scrolls of which tier?"
      pay refresh_fee
      require can buy_scroll(scrolls_of(tier)) because "you must buy one of the new scrolls"
      turn_over(tier)
      try buy_scroll(scrolls_of(tier))

choices:
  study:
    phrase: act in the madrasa
    about: The menu of the madrasa action, put again until the player declines.
    ask: What do you do in the madrasa?
    options:
      buy: {title: Buy a scroll, do: buy_scroll(scrolls_on_offer)}
      refresh: {title: Pay to see three new scrolls and buy one, do: refresh_scrolls}
