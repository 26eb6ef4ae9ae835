# Tags 1 to 4 are for scrolls, and tag 5 for an oasis.
format: 1
game: marrakesh
modules: [second-hand]
players: 2
given: {my assistants: [souk], my grey: 1}
run: turn(assisting)
scenarios:
  # Offering

  a scroll is offered with one of four tags, on top of the assistant's work:
    given: {my scrolls: [13]}
    moves: [sell, {offered: [tag 1, tag 2, tag 3, tag 4]}, tag 2, deploy, purple]
    change: {my purple: +1}
    expect: {scrolls_for_sale: [13], my scrolls: [], my free_tags: [1, 3, 4, 5]}

  the prices on the tags:
    run: nothing
    expect:
      price_tag.1.price: 2 dinars and 1 point
      price_tag.2.price: 3 dinars and 2 points
      price_tag.3.price: 2 dates and 2 water and 3 points
      price_tag.4.price: 1 dinar and 1 date and 1 water and 5 points
      price_tag.5.price: 2 dinars and 2 water and 4 points

  the shop needs an assistant in the souk:
    given: {my assistants: [river], my scrolls: [13], clearance: [14]}
    illegal: [sell, shop]

  one offer and one purchase a turn, also after the assistants:
    given: {my assistants: [souk, souk], my scrolls: [13, 14], clearance: [15, 16], my dinars: 5}
    moves:
      - sell
      - scroll 13
      - tag 1
      - offered: [assistant, shop]
      - assistant
      - action
      - assistant
      - action
      - shop
      - scroll 15
    offered: []
    expect: {my scrolls: [14, 15]}

  a scroll on offer does nothing for its seller, and isn't theirs:
    given: {my scrolls: [35], my vendors: [souk], my red: 1}
    moves: [sell, tag 1, action]
    change: {my water: +1}
    expect: {oasis.23.score: 3}

  a tier has two shelves:
    given: {my scrolls: [13, 22, 49], scrolls_for_sale: [14, 15, 31], my grey: 0}
    moves: [sell]
    offered: [scroll 22, scroll 49]

  oases have two shelves:
    given: {my oases: [01], oases_for_sale: [02, 03]}
    run: nothing
    expect: {can offer_oasis: false}

  an offer needs a free tag of its kind:
    given: {my scrolls: [13], my free_tags: [5]}
    illegal: [sell]

  the oasis tag serves one oasis at a time:
    given: {my oases: [01], my free_tags: [1, 2, 3, 4]}
    illegal: [sell]

  used tiles and unclaimed oases can't be offered:
    given: {my scrolls: [13], marked_scrolls: [13], my oases: [01], marked_oases: [01], "my discovered[left_1]": 02}
    illegal: [sell]

  # Buying

  G7 a grey scroll for 3 dinars and 2 points:
    given: &on_offer
      scrolls_for_sale: [13]
      scroll_seller[13]: player2
      scroll_tag[13]: 2
      player2.free_tags: [1, 3, 4, 5]
      my dinars: 3
    moves: [shop]
    change: {my dinars: -3, my points: -2, my dates: 0, player2.dinars: +3, player2.points: +2}
    expect: {my scrolls: [13], marked_scrolls: [13], 2 in player2.free_tags: true}

  the buyer must have the points:
    given: {<<: *on_offer, my points: 1}
    illegal: [shop]

  a scroll needs a scholar:
    given: {<<: *on_offer, my grey: 0, clearance: [14]}
    illegal: [shop]

  nobody buys their own offer:
    given: {my scrolls: [13], my dinars: 5}
    moves: [sell, tag 1]
    illegal: [shop]

  nor their own oasis:
    given: {my oases: [01], my dinars: 5, my water: 5}
    moves: [sell]
    illegal: [shop]

  one scholar is enough for any tier, and an instant scroll acts for the buyer:
    given: {scrolls_for_sale: [55], "scroll_seller[55]": player2, "scroll_tag[55]": 1, my dinars: 2}
    moves: [shop, mosque, mosque_points, palace_dinars]
    change: {"my stair[mosque]": +3, "my stair[palace]": +3, my dates: 0}

  a permanent scroll works for the buyer:
    given:
      scrolls_for_sale: [35]
      scroll_seller[35]: player2
      scroll_tag[35]: 1
      my dinars: 2
      my vendors: [souk]
      my red: 1
    moves: [shop, action]
    change: {my water: +2}

  the scholar can still work in the madrasa:
    given: {<<: *on_offer, my assistants: [souk, madrasa], "scroll_on_top[grey, 1]": 14}
    moves: [shop, madrasa, action, buy, scroll 14]
    expect: {my scrolls: [13, 14]}

  with scroll 33 the seller gets what was really paid:
    given: {<<: *on_offer, my scrolls: [33], my dinars: 1}
    moves: [shop, pay dinar, pay date]
    change: {player2.dinars: +1, player2.dates: +1, player2.water: +1, player2.points: +2}

  # Clearance

  at a season's end unsold grey scrolls go to clearance, and other offers stay:
    given:
      <<: *on_offer
      scrolls_for_sale: [13, 22]
      oases_for_sale: [01]
    run: season_end
    expect: {clearance: [13], scrolls_for_sale: [22], oases_for_sale: [01], 2 in player2.free_tags: true}

  clearance costs a dinar and a point, paid to nobody, and marks the scroll:
    given: {clearance: [13]}
    moves: [shop]
    change: {my dinars: -1, my points: -1, player2.dinars: 0, player2.points: 0}
    expect: {my scrolls: [13], marked_scrolls: [13]}

  clearance is the turn's one purchase:
    given: {<<: *on_offer, clearance: [14], my dinars: 9}
    moves: [shop, clearance]
    illegal: [shop]

  a player may buy back their own scroll from clearance:
    given:
      - my scrolls: [13]
      - do: offer_scroll, season_end
      - my dinars: 1
    moves: [shop]
    expect: {my scrolls: [13], count(my free_tags): 5}

  # Oases

  G8 the next oasis fills the gap on the keshi-swap slot, and the swap is given again:
    given:
      my assistants: [souk, sahara]
      my oases: [01, 02, 03]
      my track[1]: 01
      my track[2]: 02
      my track[3]: 03
      my discovered[left_1]: 04
    moves: [sell, oasis 02, sahara, action, oasis, swap_keshis, white]
    change: {my grey: -1, my white: +1}
    expect:
      my track[slot] for slot in every slot: [01, 04, 03, none, none, none]

  a slot's keshi isn't given again:
    given: {"my slot_keshi[1]": black}
    run: take_oasis(01), offer_oasis, take_oasis(02)
    moves: [deploy]
    offered: []
    change: {my black: +1}
    expect: {"my track[1]": 02}

  the caravan of an offered oasis still can't be returned:
    run: gain 1 brown, claim_oasis, offer_oasis
    moves: [left_1]
    expect: {count(oases_for_sale): 1, keshi.brown.returnable: 0}

  a bought oasis goes on the track and gives the slot's bonus:
    given: &oasis_on_offer
      oases_for_sale: [01]
      oasis_seller[01]: player2
      oasis_tag[01]: 5
      player2.free_tags: [1, 2, 3, 4]
      my dinars: 2
      my water: 2
      my slot_keshi[1]: black
    moves: [shop, deploy]
    change: {my dinars: -2, my water: -2, my points: -4, my black: +1, player2.water: +2, player2.points: +4}
    expect: {"my track[1]": 01, marked_oases: [01], 5 in player2.free_tags: true}

  or beside a full track:
    given:
      <<: *oasis_on_offer
      do: for each slot do set my track[slot] to oasis.02
    moves: [shop]
    change: {my black: 0}
    expect: {my oases: [01]}

  oases 39 and 40 count the owner's used markers:
    given:
      my scrolls: [13, 14, 15, 16]
      my oases: [01, 02, 03]
      player2.scrolls: [17]
      marked_scrolls: [13, 14, 15, 17]
      marked_oases: [01, 02, 04]
    run: nothing
    expect: {oasis.39.score: 10, oasis.40.score: 10}

  oasis 40 needs both kinds:
    given: {my scrolls: [13], marked_scrolls: [13]}
    run: nothing
    expect: {oasis.39.score: 2, oasis.40.score: 0}
