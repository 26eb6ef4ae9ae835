# The souk: exchange offices and luxury goods.
format: 1

enums:
  ware: [slipper, tajine, dagger, oil_lamp, necklace]
  stall: [1, 2, 3, 4, 5]

kinds:
  office:
    caption: purple, yellow, orange fetch {rates}
    fields:
      rates:
        type: list of cost
        about: "What a purple, a yellow and an orange keshi fetch."
        title: Purple, yellow, orange fetch
  luxury:
    caption: pay {price}, {reward}
    reason: luxury goods
    fields:
      ware: {type: ware, default: none}
      price: {type: cost, default: nothing}
      reward: {type: effect, phrase: "take the reward of {luxury}"}

components:
  office:
    1: {rates: [2 dates, 2 water, 2 dinars]}
    2: {rates: [2 dates, 2 dinars, 2 water]}
    3: {rates: [2 water, 2 dates, 2 dinars]}
    4: {rates: [2 water, 2 dinars, 2 dates]}
    5: {rates: [2 dinars, 2 dates, 2 water]}
    6: {rates: [2 dinars, 2 water, 2 dates]}

  luxury:
    slipper_1: {ware: slipper, price: 1 orange, reward: gain 2 points and 1 water}
    slipper_2: {ware: slipper, price: 1 purple, reward: gain 2 points and 1 date}
    slipper_3: {ware: slipper, price: 1 yellow, reward: gain 2 points and 1 dinar}
    slipper_4: {ware: slipper, price: 1 purple, reward: gain 2 points and 1 dinar}
    slipper_5: {ware: slipper, price: 1 yellow, reward: gain 2 points and 1 water}
    tajine_1: {ware: tajine, price: 2 purple, reward: gain 4 points and 1 date}
    tajine_2: {ware: tajine, price: 2 yellow, reward: gain 4 points and 1 water}
    tajine_3: {ware: tajine, price: 2 orange, reward: gain 4 points and 1 dinar}
    tajine_4: {ware: tajine, price: 1 purple and 1 orange, reward: gain 4 points and 1 water}
    tajine_5: {ware: tajine, price: 1 yellow and 1 orange, reward: gain 4 points and 1 date}
    dagger_1: {ware: dagger, price: 2 purple and 1 yellow, reward: gain 7 points}
    dagger_2: {ware: dagger, price: 2 yellow and 1 orange, reward: gain 7 points}
    dagger_3: {ware: dagger, price: 2 orange and 1 purple, reward: gain 7 points}
    dagger_4: {ware: dagger, price: 1 purple and 1 yellow and 1 orange, reward: gain 7 points}
    dagger_5: {ware: dagger, price: 2 orange and 1 yellow, reward: gain 7 points}
    oil_lamp_1: {ware: oil_lamp, price: 2 purple and 2 yellow, reward: gain 10 points}
    oil_lamp_2: {ware: oil_lamp, price: 2 yellow and 2 orange, reward: gain 10 points}
    oil_lamp_3: {ware: oil_lamp, price: 2 purple and 2 orange, reward: gain 10 points}
    oil_lamp_4: {ware: oil_lamp, price: 2 purple and 1 yellow and 1 orange, reward: gain 10 points}
    oil_lamp_5: {ware: oil_lamp, price: 2 yellow and 1 purple and 1 orange, reward: gain 10 points}
    necklace_1: {ware: necklace, price: 3 purple and 2 orange, reward: gain 13 points}
    necklace_2: {ware: necklace, price: 3 yellow and 2 purple, reward: gain 13 points}
    necklace_3: {ware: necklace, price: 3 orange and 2 yellow, reward: gain 13 points}
    necklace_4: {ware: necklace, price: 2 purple and 2 yellow and 1 orange, reward: gain 13 points}
    necklace_5: {ware: necklace, price: 2 orange and 2 yellow and 1 purple, reward: gain 13 points}
    assumed:
      Printed only on the tile.: [
        slipper_2.price, slipper_3.price, slipper_4.price, slipper_5.price,
        slipper_2.reward, slipper_3.reward, slipper_4.reward, slipper_5.reward,
        tajine_*.price, tajine_*.reward, dagger_*.price, dagger_*.reward, oil_lamp_*.price, oil_lamp_*.reward,
        necklace_2.price, necklace_3.price, necklace_4.price, necklace_5.price,
      ]

assumed:
  components.office.*.rates: Printed only on the tiles.

zones:
  office_pile: {of: office, visible: nobody, ordered: true}
  current_office: {of: office}
  luxury_box: {of: luxury, visible: nobody, ordered: true, look: {hidden: true}}
  luxury_pile: {of: luxury, per: stall, visible: nobody, ordered: true}
  luxury_on_top: {of: luxury, per: stall, look: {order: -1}}
  luxuries: {of: luxury, per: player, active: true, phrase: your luxury goods}

values:
  one_of_each_good: {is: sum(1 good for good in goods), phrase: 1 goods keshi of each colour}
  exchange_rate(keshi): first(current_office).rates[position(keshi, goods)]
  regular_stalls:
    is: every stall
    about: The stacks that share the regular luxury goods and refill each other.
    phrase: the five stacks of luxury goods
  regular_luxuries: {is: every luxury, phrase: the luxury goods in the five stacks}
  luxuries_on_offer:
    phrase: the luxury goods on offer
    is: flatten(luxury_on_top[stall] for stall in every stall)
  stall_height(stall):
    phrase: the height of {stall}
    is: count(luxury_on_top[stall]) + count(luxury_pile[stall])
  luxuries_of(ware): {is: count(my luxuries where it.ware is ware), phrase: "the number of your {ware:plural}"}

procedures:
  set_up_offices:
    phrase: set up the exchange offices
    do: |
      move every office to office_pile
      shuffle office_pile

  open_office:
    phrase: open a new exchange office
    do: |
      remove current_office
      deal 1 from office_pile to current_office

  set_up_stalls:
    phrase: stack the luxury goods
    do: |
      move regular_luxuries to luxury_box
      shuffle luxury_box
      while luxury_box is not empty do for each stall in regular_stalls do draw 1 from luxury_box to luxury_pile[stall]
      show_new_luxuries

  show_new_luxuries:
    phrase: turn up new luxury goods
    do: |
      for each stall where luxury_on_top[it] is empty
        if luxury_pile[stall] is empty and stall in regular_stalls then refill_stall(stall)
        draw 1 from luxury_pile[stall] to luxury_on_top[stall]

  refill_stall(stall):
    reading: The tiles come from the bottom of the tallest stack, the leftmost of equals.
    do: |
      let tallest = first(regular_stalls with highest stall_height(it))
      move bottom(luxury_pile[tallest], stall_height(tallest) / 2 rounded down) to luxury_pile[stall]

  souk_action: {do: may trade, phrase: do one trade in the souk}

  take_luxury(luxury):
    phrase: take {luxury}
    about: Every way of getting a luxury good, bought or free.
    do: |
      move luxury to my luxuries
      luxury.reward

actions:
  exchange:
    title: Exchange a goods keshi
    do: |
      choose keshi from goods asking "Exchange which goods keshi at {first(current_office)}?"
      pay 1 keshi
      gain exchange_rate(keshi)

  buy_luxury:
    title: Buy a luxury good
    do: |
      choose luxury from luxuries_on_offer asking "Buy which luxury good?"
      pay luxury.price
      take_luxury(luxury)

  take_free_luxury(offered as list of luxury):
    phrase: take, free, one of {offered}
    do: |
      choose luxury from offered asking "Take which luxury good?"
      take_luxury(luxury)

choices:
  trade:
    phrase: trade in the souk
    about: The menu of the souk action, put once.
    ask: What do you do in the souk?
    options:
      exchange: {title: Exchange a goods keshi, do: exchange}
      buy: {title: Buy a luxury good, do: buy_luxury}
