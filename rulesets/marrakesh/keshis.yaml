# Keshis and the sectors that they live in. To deploy a keshi is to gain it: `gain 1 green`.
format: 1

kinds:
  keshi:
    about: A player's stock is what they have deployed, so to gain one is to deploy it.
    counted: true
    fields:
      sector: sector
      limit: {type: number, default: sector_room}
      arrival: {type: effect, default: nothing, about: The deployment bonus.}
      returnable: {type: number, default: "me[this]", about: How many a keshi swap could take back.}
      departure: {type: effect, default: nothing, about: Frees the space of one that is taken back.}
    look: {shape: hexagon, on: sector}

  sector:
    about: A part of a player's board. Its keshis are those whose `sector` names it.
    fields:
      action: effect
      assistant_room: {type: number, default: 1, look: {hidden: true}}
      vendor_space: {type: flag, default: true, look: {hidden: true}}
      gate_space: {type: flag, default: true, look: {hidden: true}}
    look:
      colour:
        river: turquoise
        orchard: green
        main_square: pink
        souk: orange
        mosque: black
        palace: white
        madrasa: grey
        medina: beige
        sahara: brown

components:
  keshi:
    turquoise: {title: turquoise fish, sector: river}
    green:
      title: green date picker
      sector: orchard
      arrival: gain 1 point for "date pickers"
    pink:
      title: pink entertainer
      sector: main_square
      arrival: welcome_entertainer
      departure: dismiss_entertainer
    black: {title: black cleric, sector: mosque}
    white: {title: white noble, sector: palace}
    grey: {title: grey scholar, sector: madrasa}
    beige: {title: beige guard, sector: medina, returnable: free_guards}
    brown:
      title: brown caravan
      sector: sahara
      limit: count(every site)
      arrival: send_caravan
      returnable: count(resting_caravans)
      departure: recall_caravan
    red:
      title: red water vendor
      sector: none
      limit: count(my vendors) + count(free_vendor_spaces)
      arrival: welcome_vendor
      departure: dismiss_vendor
    purple: {title: purple goods, sector: souk, limit: none, returnable: 0}
    yellow: {title: yellow goods, sector: souk, limit: none, returnable: 0}
    orange: {title: orange goods, sector: souk, limit: none, returnable: 0}

  sector:
    river: {action: sail(fishing_steps)}
    orchard: {action: harvest}
    main_square: {action: performance}
    souk: {action: souk_action, assistant_room: 3, vendor_space: false}
    mosque:
      action: climb(mosque, my black)
    palace:
      action: climb(palace, my white)
    madrasa: {action: madrasa_action}
    medina:
      action: medina_action
      gate_space: false
      assumed: {gate_space: Every sector but this one is taken to have a gate space.}
    sahara: {action: sahara_action}

values:
  sector_room: 8
  goods: {is: colours_of(souk), phrase: the goods keshis}
  colours_of(sector): {is: every keshi where it.sector is sector, phrase: "the keshis of the {sector}"}
  has_room(keshi):
    phrase: you have room for {keshi}
    is: me[keshi] < keshi.limit
    reading: A keshi without room isn't taken, and a choice of colours leaves it out.
  picker_yield: {is: 1, phrase: what each of your date pickers brings in}

rules:
  deployment_bonus: after gain keshi do repeat amount times what.arrival

procedures:
  sector_action(sector):
    phrase: do the {sector} action
    about: Every sector action, whether an assistant, a scroll or a tile grants it.
    reading: An action may be done for no effect, and still happens when it has nothing to work on.
    do: sector.action

  any_sector_action:
    phrase: do the action of any sector
    do: |
      choose sector asking "Which sector's action?"
      sector_action(sector)

  deploy_alike(how_many as number, colours as list of keshi):
    phrase: deploy {how_many} keshi(s) of one colour from among {colours}
    do: |
      if how_many > 0 then try
        choose keshi from colours where has_room(it) asking "Deploy {how_many} of which colour?"
        repeat how_many times gain 1 keshi

  return_keshi(keshi):
    phrase: return {keshi}
    do: |
      keshi.departure
      lose 1 keshi

  harvest: {do: repeat my green times pick, phrase: harvest with each of your date pickers}

actions:
  swap_keshis:
    title: Swap a keshi for one of another colour
    do: |
      choose returned from every keshi where it.returnable > 0 asking "Return which keshi?"
      choose keshi where it is not returned and has_room(it) asking "Deploy which keshi in its place?"
      return_keshi(returned)
      gain 1 keshi

choices:
  pick:
    phrase: harvest with a date picker
    ask: What does this date picker bring in?
    options:
      date: gain picker_yield dates

errata:
  procedures.deploy_alike: Nobody is asked for the colour of 0 keshis.
