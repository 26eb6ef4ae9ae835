# Placing and using assistants, and the water vendors who pay them.
format: 1

state:
  assistants:
    type: list of sector
    per: player
    reset: round
    about: Where they were placed this round.
    look: {order: -3, shape: pawn}
  used_assistants: {type: list of sector, per: player, reset: round, title: used, look: {colour: grey}}
  finished: {type: flag, per: player, reset: use_assistants, look: {hidden: true}}
  vendors:
    type: list of sector
    per: player
    phrase: the sectors that have a vendor of yours
    look: {shape: drop, colour: red}
  new_vendors: {type: list of sector, per: player, reset: turn, look: {hidden: true}}

values:
  idle_assistants: {is: my assistants - my used_assistants, phrase: your unused assistants}
  assistants_in(sector):
    phrase: the number of your assistants in the {sector}
    is: count(my assistants where it is sector)
  free_vendor_spaces:
    phrase: your free vendor spaces
    is: every sector where it.vendor_space and it not in my vendors
  vendor_water: {is: 1, phrase: the water that each of your vendors pays}
  vendor_on_duty(sector):
    phrase: you have had a vendor in the {sector} since before this turn
    is: sector in my vendors and sector not in my new_vendors
    reading: A vendor drafted this round pays. One deployed in this very turn doesn't.

procedures:
  place_assistants:
    phrase: place your assistants
    do: |
      for each keshi in my picks where it.sector is not none do add [keshi.sector] to my assistants
      for each keshi in my picks where it.sector is none
        choose sector where assistants_in(it) < it.assistant_room asking "Where does the {keshi} send an assistant?"
        add [sector] to my assistants

  use_assistants: {do: while not my finished do next_move, phrase: use your assistants}

  use_assistant(sector):
    phrase: use an assistant in the {sector}
    about: An assistant's whole errand. A vendor pays, then the player deploys a keshi or does the action.
    reading: Only an assistant makes a vendor pay. An action granted by a scroll or tile doesn't.
    do: |
      add [sector] to my used_assistants
      if vendor_on_duty(sector) then vendor_pays(sector)
      assistant_task(sector)

  assistant_action(sector):
    phrase: do the {sector} action with an assistant
    about: A sector action that an assistant does, and not one that a scroll or tile grants.
    do: sector_action(sector)

  vendor_pays(sector): {do: gain vendor_water water, phrase: "take your vendor's water in the {sector}"}

  welcome_vendor:
    phrase: put the vendor in a sector that has none
    do: |
      if count(my vendors) < my red
        choose sector from free_vendor_spaces asking "In which sector does the vendor stand?"
        post_vendor(sector)

  post_vendor(sector):
    phrase: put a vendor in the {sector}
    do: |
      add [sector] to my vendors
      add [sector] to my new_vendors

  post_souk_vendor:
    phrase: deploy a vendor in the souk, unless you have one there
    reading: The souk's vendor is a red keshi like any other, and there is only ever one.
    do: if souk not in my vendors then post_vendor(souk), gain 1 red

  dismiss_vendor:
    phrase: take one of your vendors away
    do: |
      choose sector from my vendors asking "Which vendor leaves?"
      subtract [sector] from my vendors

choices:
  next_move:
    phrase: decide what to do next in your turn
    about: The menu of a turn. What is offered here can be done before, between and after the assistants.
    ask: What next?
    options:
      assistant:
        title: Use an assistant
        do: |
          choose sector from distinct(idle_assistants) asking "Use which assistant?"
          use_assistant(sector)
      finish:
        title: End your turn
        when: idle_assistants is empty
        do: set my finished to true

  assistant_task(sector):
    phrase: give a task to your assistant in the {sector}
    ask: What does the assistant in the {sector} do?
    options:
      deploy:
        title: Deploy a keshi of this sector
        do: |
          choose keshi from colours_of(sector) where has_room(it) asking "Deploy which colour?"
          gain 1 keshi
      action:
        title: Do the sector action
        do: assistant_action(sector)
