# Using assistants, and the vendors who pay them.
format: 1
game: marrakesh
players: 2
run: turn(assisting)
scenarios:
  all three assistants are used, in any order:
    given:
      my assistants: [orchard, mosque, palace]
    moves:
      - offered: [orchard, mosque, palace]
      - palace
      - deploy
      - offered: [orchard, mosque]
        illegal: [finish]
      - orchard
      - deploy
      - deploy
    offered: []
    change: {my white: +1, my green: +1, my black: +1}

  an assistant deploys a keshi or does the action, not both:
    given: {my assistants: [orchard], my green: 3}
    moves:
      - offered: [deploy, action]
      - action
    change: {my dates: +3, my green: 0}

  in a full sector only the action is left:
    given: {my assistants: [orchard], my green: 8}
    offered: []
    change: {my dates: +8}

  each assistant in the souk deploys goods of any colour:
    given:
      my assistants: [souk, souk]
    moves:
      - deploy
      - offered: [purple, yellow, orange]
      - orange
      - deploy
      - purple
    change: {my orange: +1, my purple: +1}

  an action may be done for no effect:
    given: {my assistants: [orchard]}
    moves: [action]
    change: {my dates: 0, my green: 0}

  a vendor pays first, so that its water can buy a river step:
    given: {my assistants: [river], my vendors: [river], my red: 1, my turquoise: 1, my water: 0}
    moves: [action, buy_river_step]
    expect: {my fisherman: 2, my water: 0}

  a vendor pays only in its own sector:
    given: {my assistants: [orchard], my vendors: [river], my red: 1}
    moves: [deploy]
    change: {my water: 0}

  a vendor drafted this round pays:
    given:
      my assistants: [mosque]
      display[red]: 1
    run: turn(drafting), turn(assisting)
    moves: [sector mosque, deploy]
    change: {my water: +1}

  a vendor deployed in this very turn doesn't:
    given:
      my assistants: [madrasa, mosque]
      my grey: 1
      scroll_on_top[grey, 1]: 09
    moves: [madrasa, action, buy, scroll 09, sector mosque, deploy]
    change: {my red: +1, my black: +1, my water: 0}

  an action granted by a scroll doesn't make the vendor pay:
    given: {my vendors: [orchard], my red: 1, my green: 2}
    run: take_scroll(53)
    moves: [orchard]
    change: {my dates: +2, my water: 0}

  the next scroll and luxury good show only when the whole turn is over:
    given:
      my assistants: [madrasa, souk, mosque]
      my grey: 1
      my orange: 1
      scroll_on_top[grey, 1]: 13
      luxury_on_top[1]: slipper_1
    moves:
      - madrasa
      - action
      - buy
      - scroll 13
      - souk
      - action
      - buy
      - slipper_1
      - expect: {"scroll_on_top[grey, 1]": [], "luxury_on_top[1]": []}
      - deploy
    expect: {count(scrolls_on_offer): 12, count(luxuries_on_offer): 5}
