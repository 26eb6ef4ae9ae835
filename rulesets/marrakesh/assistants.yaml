# Placing and using assistants, and the water vendors who pay them.
format: 1

state:
  assistants:
    type: list of sector
    per: player
    reset: round
    about: Where they were placed this round.
    look: {order: -2}
  used_assistants: {type: list of sector, per: player, reset: round}
  finished: {type: flag, per: player, reset: use_assistants, look: {hidden: true}}
  vendors: {type: list of sector, per: player}
  new_vendors: {type: list of sector, per: player, reset: turn, look: {hidden: true}}

values:
  idle_assistants: my assistants - my used_assistants
  assistants_in(sector): count(my assistants where it is sector)
  free_vendor_spaces: every sector where it.vendor_space and it not in my vendors
  vendor_water: 1
  vendor_on_duty(sector):
    is: sector in my vendors and sector not in my new_vendors
    reading: A vendor drafted this round pays. One deployed in this very turn doesn't.

procedures:
  place_assistants: |
    for each keshi in my picks where it.sector is not none do add [keshi.sector] to my assistants
    for each keshi in my picks where it.sector is none
      choose sector where assistants_in(it) < it.assistant_room asking "Where does the {keshi} send an assistant?"
      add [sector] to my assistants

  use_assistants: while not my finished do next_move

  use_assistant(sector):
    about: An assistant's whole errand. A vendor pays, then the player deploys a keshi or does the action.
    reading: Only an assistant makes a vendor pay. An action granted by a scroll or tile doesn't.
    do: |
      add [sector] to my used_assistants
      if vendor_on_duty(sector) then vendor_pays(sector)
      assistant_task(sector)

  assistant_action(sector):
    about: A sector action that an assistant does, and not one that a scroll or tile grants.
    do: sector_action(sector)

  vendor_pays(sector): gain vendor_water water

  welcome_vendor: |
    if count(my vendors) < my red
      choose sector from free_vendor_spaces asking "In which sector does the vendor stand?"
      post_vendor(sector)

  post_vendor(sector): |
    add [sector] to my vendors
    add [sector] to my new_vendors

  post_souk_vendor:
    reading: The souk's vendor is a red keshi like any other, and there is only ever one.
    do: if souk not in my vendors then post_vendor(souk), gain 1 red

  dismiss_vendor: |
    choose sector from my vendors asking "Which vendor leaves?"
    subtract [sector] from my vendors

choices:
  next_move:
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
