# Buying scrolls. What they do is in the scrolls-*.yaml files.
format: 1
game: marrakesh
players: 2
given:
  scroll_on_top[grey, 1]: 13
  scroll_on_top[grey, 2]: 14
  scroll_on_top[yellow, 1]: 22
  scroll_on_top[pink, 1]: 49
  scroll_on_top[orange, 1]: 63
  my dates: 5
run: sector_action(madrasa)
scenarios:
  the tiers run from 01, 22, 43 and 61:
    run: nothing
    expect:
      first(every scroll where it.tier is tier) for tier in every tier: [01, 22, 43, 61]
      last(every scroll where it.tier is tier) for tier in every tier: [21, 42, 60, 72]
      count(every scroll where it.tier is tier) for tier in every tier: [21, 21, 18, 12]

  without a scholar nothing is for sale:
    offered: []

  a grey scroll takes 1 scholar and 1 date:
    given: {my grey: 1}
    moves: [buy, scroll 13]
    change: {my dates: -1, my grey: 0}
    expect: {my scrolls: 13}

  a yellow scroll takes 3 scholars and 1 date:
    given: {my grey: 3}
    moves: [buy, scroll 22]
    offered: []
    change: {my dates: -1}

  a pink scroll takes 5 scholars and 2 dates:
    given: {my grey: 5}
    moves: [buy, scroll 49]
    offered: []
    change: {my dates: -2}

  an orange scroll takes 7 scholars and 3 dates:
    given: {my grey: 7}
    moves: [buy, scroll 63]
    offered: []
    change: {my dates: -3}

  a tier is closed to a player short of scholars:
    given: {my grey: 6}
    moves: [buy]
    legal: [scroll 49]
    illegal: [scroll 63]

  a tier is closed to a player short of dates:
    given: {my grey: 8, my dates: 1}
    moves: [buy]
    legal: [scroll 22]
    illegal: [scroll 49, scroll 63]

  a scholar counts only once in a turn, even over two actions:
    given: {my grey: 1}
    run: sector_action(madrasa), sector_action(madrasa)
    moves: [buy, scroll 13]
    offered: []

  instant scrolls are kept too:
    given:
      my grey: 1
      scroll_on_top[grey, 3]: 19
    moves: [buy, scroll 19]
    change: {my water: +2}
    expect: {my scrolls: 19}

  a refresh puts a tier's scrolls under their stacks, and one of the new ones must be bought:
    given:
      my grey: 3
      scroll_on_top[grey, 3]: 15
      top of scroll_pile[grey, 1]: 16
      top of scroll_pile[grey, 2]: 17
      top of scroll_pile[grey, 3]: 18
    moves:
      - refresh
      - tier grey
      - offered: [scroll 16, scroll 17, scroll 18]
      - scroll 17
    illegal: [refresh]
    change: {my dinars: -1, my dates: -1}
    expect:
      last(scroll_pile[grey, shelf]) for shelf in every shelf: [13, 14, 15]
      my scrolls: [17]

  no refresh after the first purchase:
    given: {my grey: 2}
    moves:
      - legal: [refresh]
      - buy
      - scroll 13
    legal: [buy]
    illegal: [refresh]

  a refresh is only for tiers in which the player can then buy:
    given: {my grey: 8, my dates: 1}
    moves: [refresh]
    offered: [tier grey, tier yellow]

  no refresh if the fee would take the last date:
    given: {my scrolls: 33, my grey: 1, my dates: 1, my dinars: 0, my water: 0}
    legal: [buy]
    illegal: [refresh]

  an empty stack gets the lower half of its tier's tallest, rounded down:
    given:
      scroll_on_top[grey, 3]: []
      scroll_pile[grey, 3]: []
      scroll_pile[grey, 1]: [01, 02]
      scroll_pile[grey, 2]: [03, 04, 05, 06]
    run: show_new_scrolls
    expect:
      scroll_pile[grey, 2]: [03, 04]
      scroll_on_top[grey, 3]: [05]
      scroll_pile[grey, 3]: [06]

  an instant scroll that can't be carried out may still be bought:
    given:
      my grey: 1
      my green: 8
      scroll_on_top[grey, 3]: 02
    moves: [buy, scroll 02]
    change: {my dates: -1, my green: 0, my points: 0}
    expect: {my scrolls: 02}

  a scroll that was taken free is no purchase, so a refresh is still offered:
    given: {my grey: 1}
    run: take_free_scroll([scroll.22]), sector_action(madrasa)
    legal: [refresh]
