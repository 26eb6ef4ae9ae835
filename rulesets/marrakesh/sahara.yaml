# The Sahara: caravans, claiming oases, and the oasis track. The oases themselves are in oases.yaml.
format: 1

kinds:
  site:
    about: A caravan space.
    caption: costs {price}
    fields:
      behind: {type: site, default: none, about: The space that must be filled first.}
      has_oasis: {type: flag, default: true, look: {hidden: true}}
      price: {type: cost, default: nothing, about: What its oasis costs to claim.}
      arrival: {type: effect, default: explore(this)}
      resting:
        type: flag
        default: false
        about: Whether a keshi swap can take the caravan back.
        reading: A caravan at the start oasis is beside no discovered or claimed oasis, so it can be swapped away.
  slot:
    about: A place on the oasis track, from the left.
    fields:
      has_keshi: {type: flag, default: false}
      bonus: {type: effect, default: nothing}

components:
  site:
    start_1:
      title: Any 2 resources
      has_oasis: false
      resting: true
      arrival: gain any 2 of resource
      reading: A start space that a keshi swap has emptied gives its bonus again when it is refilled.
    start_2:
      title: 2 points
      behind: start_1
      has_oasis: false
      resting: true
      arrival: gain 2 points for "caravans"
    left_1: {price: 1 dinar}
    left_2: {behind: left_1, price: 1 dinar and 1 water}
    left_3: {behind: left_2, price: 1 dinar and 1 date and 1 water}
    right_1: {price: 1 water}
    right_2: {behind: right_1, price: 1 date and 1 water}
    right_3: {behind: right_2, price: 1 date and 2 water}

  slot:
    1: {has_keshi: true}
    2: {bonus: may swap_keshis}
    3: {has_keshi: player_count is 2}
    4: {has_keshi: true}
    5: {bonus: may take_free_scroll(scrolls_of(yellow))}
    6: {bonus: nothing}

assumed:
  components.site.left_2.price: Printed only on the player board.
  components.site.left_3.price: Printed only on the player board.
  components.site.right_1.price: Printed only on the player board.
  components.site.right_3.price: Printed only on the player board.
  components.slot.2.bonus: The keshi swap's place on the track is printed only on the player board.
  components.slot.3.has_keshi: The place of a two-player game's third keshi is printed only on the player board.
  components.slot.6.bonus: Printed only on the player board.

zones:
  oasis_pile: {of: oasis, visible: nobody, ordered: true}
  undiscovered: {of: oasis, per: [player, site], visible: nobody}
  discovered: {of: oasis, per: [player, site]}
  oases: {of: oasis, per: player, active: true, about: The claimed ones., phrase: your claimed oases}

state:
  caravans: {type: list of site, per: player, look: {shape: hexagon, colour: brown}}
  track: {type: oasis, per: [player, slot], title: Oasis track}
  slot_keshi: {type: keshi, per: [player, slot], title: Keshis on the oasis track}
  bag: {type: list of keshi, start: bag_keshis, look: {hidden: true}}

values:
  bag_keshis:
    about: What the players draw from for their oasis tracks. It must hold enough for all.
    type: list of keshi
    is: [green, grey, white, black, pink, turquoise, beige, red]
  oasis_sites: every site where it.has_oasis
  free_sites: every site where it not in my caravans and (it.behind is none or it.behind in my caravans)
  resting_caravans: {is: my caravans where it.resting, phrase: your caravans on start spaces}
  discovered_oases:
    phrase: your discovered oases
    is: flatten(my discovered[site] for site in oasis_sites)
  claim_price(oasis):
    phrase: the price of {oasis}
    is: first(oasis_sites where oasis in my discovered[it]).price
  keshi_slots: every slot where it.has_keshi

procedures:
  set_up_sahara:
    phrase: set up the Sahara
    do: |
      move every oasis to oasis_pile
      shuffle oasis_pile
      for each player do for each site in oasis_sites do deal 1 from oasis_pile to my undiscovered[site]

  fill_oasis_track: |
    for each slot in keshi_slots
      roll keshi from bag
      subtract [keshi] from bag
      set my slot_keshi[slot] to keshi
    for each slot in keshi_slots
      let unsettled = keshi_slots where position(it, every slot) >= position(slot, every slot)
      choose keshi from (my slot_keshi[other] for other in unsettled) asking "Which keshi waits on oasis {slot}?"
      set my slot_keshi[first(unsettled where my slot_keshi[it] is keshi)] to my slot_keshi[slot]
      set my slot_keshi[slot] to keshi

  send_caravan:
    phrase: put the caravan on the next space of a path
    do: |
      choose site from free_sites asking "Where does the caravan go?"
      add [site] to my caravans
      site.arrival

  recall_caravan:
    phrase: take back a caravan from a start space
    do: |
      choose site from resting_caravans asking "Which caravan leaves?"
      subtract [site] from my caravans

  explore(site):
    phrase: discover the oasis there
    do: for each oasis in my undiscovered[site] do discover_oasis(oasis, site)

  discover_oasis(oasis, site):
    phrase: discover {oasis}
    do: move oasis to my discovered[site]

  sahara_action: {do: may repeat claim, phrase: claim oases}

  take_oasis(oasis):
    phrase: claim {oasis} free
    about: An oasis that finds the track full lies beside it.
    do: |
      move oasis to my oases
      let slot = first(every slot where my track[it] is none)
      if slot is not none then fill_slot(slot, oasis)

  fill_slot(slot, oasis):
    phrase: lay {oasis} on {slot} of your oasis track
    reading: A slot's keshi that isn't deployed at once is gone.
    do: |
      let keshi = my slot_keshi[slot]
      set my track[slot] to oasis
      set my slot_keshi[slot] to none
      if keshi is not none and has_room(keshi) then may "deploy" gain 1 keshi
      slot.bonus

actions:
  claim_oasis:
    phrase: claim an oasis
    do: |
      choose oasis from discovered_oases asking "Claim which oasis?"
      pay claim_price(oasis)
      take_oasis(oasis)

  claim_free_oasis:
    title: Claim an oasis free
    do: |
      choose oasis from discovered_oases asking "Claim which oasis?"
      take_oasis(oasis)

choices:
  claim:
    phrase: act in the Sahara
    about: The menu of the Sahara action, put again until the player declines.
    ask: What do you claim in the Sahara?
    options:
      oasis: {title: Claim an oasis, do: claim_oasis}
