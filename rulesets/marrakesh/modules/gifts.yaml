format: 1
module: gifts
game: marrakesh
version: 1.0
title: Gifts
about: The right luxury good at the right time comes with a gift.

kinds:
  luxury:
    fields:
      gift: {type: flag, default: false}
      earned_by(bought as luxury, stall): {type: flag, default: false, title: Earned by a luxury good if}

components:
  luxury:
    dearest:
      title: Gift for one of the dearest goods, a mosque step
      text: >
        Take this gift when you get a luxury good, bought or free, that costs the most goods of those on the five
        stacks. Gain {gift_points} point, and {reward}.
      gift: true
      earned_by: bought in (regular_offer with highest goods_in(it.price))
      reward: climb(mosque, 1)
    cheapest:
      title: Gift for one of the cheapest goods, a river step
      text: >
        Take this gift when you get a luxury good, bought or free, that costs the fewest goods of those on the five
        stacks. Gain {gift_points} point, and {reward}.
      gift: true
      earned_by: bought in (regular_offer with lowest goods_in(it.price))
      reward: sail(1)
    rightmost:
      title: Gift for the rightmost stack, a water
      text: >
        Take this gift when you get a luxury good, bought or free, that comes from the rightmost stack. Gain
        {gift_points} point, and {reward}.
      gift: true
      earned_by: stall is last(regular_stalls)
      reward: gain 1 water
    leftmost:
      title: Gift for the leftmost stack, a date
      text: >
        Take this gift when you get a luxury good, bought or free, that comes from the leftmost stack. Gain
        {gift_points} point, and {reward}.
      gift: true
      earned_by: stall is first(regular_stalls)
      reward: gain 1 date
    middle:
      title: Gift for the middle stack, a date
      text: >
        Take this gift when you get a luxury good, bought or free, that comes from the middle stack. Gain
        {gift_points} point, and {reward}.
      gift: true
      earned_by: stall is regular_stalls[count(regular_stalls) / 2 rounded up]
      reward: gain 1 date
    smallest:
      title: Gift for one of the smallest stacks, a dinar
      text: >
        Take this gift when you get a luxury good, bought or free, that comes from one of the smallest stacks. Gain
        {gift_points} point, and {reward}.
      gift: true
      earned_by: stall in (stocked_stalls with lowest stall_height(it))
      reward: gain 1 dinar
    tallest:
      title: Gift for one of the tallest stacks, a dinar
      text: >
        Take this gift when you get a luxury good, bought or free, that comes from one of the tallest stacks. Gain
        {gift_points} point, and {reward}.
      gift: true
      earned_by: stall in (stocked_stalls with highest stall_height(it))
      reward: gain 1 dinar
    familiar:
      title: Gift for a kind that you have, a palace step
      text: >
        Take this gift when you get a luxury good, bought or free, that is of a kind that you have. Gain {gift_points}
        point, and {reward}.
      gift: true
      earned_by: bought.ware in wares_owned
      reward: climb(palace, 1)
    third_kind:
      title: Gift for your third kind, a river step
      text: >
        Take this gift when you get a luxury good, bought or free, that is the first of your third kind. Gain
        {gift_points} point, and {reward}.
      gift: true
      earned_by: bought.ware not in wares_owned and count(wares_owned) is 2
      reward: sail(1)
    level:
      title: Gift for a stack as tall as another, a water
      text: >
        Take this gift when you get a luxury good, bought or free, that comes from a stack as tall as another. Gain
        {gift_points} point, and {reward}.
      gift: true
      earned_by: count(stocked_stalls where stall_height(it) is stall_height(stall)) >= 2
      reward: gain 1 water

reading:
  components.luxury: Gifts count as luxury goods, though of none of the five kinds.

zones:
  gift_pile: {of: luxury, visible: nobody, ordered: true}
  gift_on_top: {of: luxury, title: Gift on offer}
  spent_gifts: {of: luxury, look: {hidden: true}}

values:
  gift_points: 1
  stall_of(luxury):
    phrase: the stack of {luxury}
    is: first(regular_stalls where luxury in luxury_on_top[it] + luxury_pile[it])
  stocked_stalls:
    phrase: the stacks that are not empty
    is: regular_stalls where stall_height(it) > 0
    reading: Heights are compared among the stacks that aren't empty. Left, middle and right are fixed places.
  regular_offer:
    phrase: the face-up luxury goods of the five stacks
    is: flatten(luxury_on_top[stall] for stall in regular_stalls)
    reading: Prices are compared, in goods keshis, among the five stacks' face-up tiles. A tile dug out has no rank.
  goods_in(price as cost):
    phrase: the number of goods in {price}
    is: sum(amount(price, good) for good in goods)
  wares_owned: {is: every ware where luxuries_of(it) > 0, phrase: the kinds of luxury good that you own}

rules:
  gifts_are_not_for_sale: modify regular_luxuries keep not it.gift
  stack_gifts: |
    before set_up_stalls
      move every luxury where it.gift to gift_pile
      shuffle gift_pile
  show_next_gift: after show_new_luxuries do show_gift
  discard_gift: after season_end do move gift_on_top to spent_gifts, show_gift
  give_gift:
    reading: A free luxury good earns a gift too. The condition is judged just before the tile leaves its stack.
    rule: |
      instead of take_luxury when stall_of(luxury) is not none
        let earned = gift_on_top where it.earned_by(luxury, stall_of(luxury))
        original
        for each gift in earned do accept_gift(gift)

procedures:
  show_gift:
    phrase: turn up a gift if none is on offer
    do: if gift_on_top is empty then draw 1 from gift_pile to gift_on_top

  accept_gift(luxury):
    phrase: accept {luxury} as a gift
    do: |
      move luxury to my luxuries
      gain gift_points points for "gifts"
      luxury.reward
