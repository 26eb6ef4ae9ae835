format: 1
module: gems
game: marrakesh
version: 1.0
title: Gems
about: Find gems all over the city, set them in a necklace, and trade the rest in the souk.

enums:
  gem_colour: [yellow, blue, red, green, orange]
  hiding_place: [oasis_slot, left_path, right_path, souk_gate, fourth_picker, seventh_picker, third_line]

kinds:
  gem:
    fields:
      colour: gem_colour
      pair_reward:
        type: effect
        about: What the trader gives for two of them.
        title: Two of these fetch
        phrase: take what two of {gem} fetch
    look: {shape: diamond}
  row:
    fields:
      worth: {type: number, about: Points at the end if it is full.}
      starting: {type: flag, default: false}
  setting:
    about: A space on the necklace.
    caption: "{colour}, row {row}"
    fields:
      row: row
      colour: gem_colour
  link:
    fields:
      ends: list of setting
      bonus: {type: effect, default: nothing, phrase: "take the bonus of {link}"}

components:
  gem:
    yellow: {title: yellow gem, copies: 16, colour: yellow, pair_reward: two_different_goods}
    blue: {title: blue gem, copies: 14, colour: blue, pair_reward: gain 1 turquoise}
    red: {title: red gem, copies: 12, colour: red, pair_reward: gain 1 red}
    green: {title: green gem, copies: 10, colour: green, pair_reward: gain 1 green}
    orange: {title: orange gem, copies: 4, colour: orange, pair_reward: two_different_goods}

  row:
    1: {worth: 4, starting: true}
    2: {worth: 3}
    3: {worth: 2}
    4: {worth: 4}
    5: {worth: 4}

  setting:
    1: {row: 1, colour: yellow}
    2: {row: 1, colour: blue}
    3: {row: 1, colour: red}
    4: {row: 1, colour: yellow}
    5: {row: 2, colour: red}
    6: {row: 2, colour: yellow}
    7: {row: 2, colour: blue}
    8: {row: 3, colour: green}
    9: {row: 3, colour: red}
    10: {row: 4, colour: green}
    11: {row: 4, colour: blue}
    12: {row: 4, colour: yellow}
    13: {row: 5, colour: orange}

  link:
    link_1_5: {ends: [1, 5], bonus: gain 1 date}
    link_2_6: {ends: [2, 6], bonus: gain 1 water}
    link_3_7: {ends: [3, 7], bonus: gain 1 dinar}
    link_5_8: {ends: [5, 8], bonus: sail(1)}
    link_6_9: {ends: [6, 9], bonus: gain 2 points for "necklace"}
    link_8_10: {ends: [8, 10], bonus: "climb(mosque, 1)"}
    link_9_12: {ends: [9, 12], bonus: gain any 1 of goods}
    link_11_12: {ends: [11, 12], bonus: "climb(palace, 1)"}
    link_2_5: {ends: [2, 5]}
    link_3_6: {ends: [3, 6]}
    link_4_7: {ends: [4, 7]}
    link_6_8: {ends: [6, 8]}
    link_7_9: {ends: [7, 9]}
    link_8_11: {ends: [8, 11]}
    link_9_11: {ends: [9, 11]}
    link_10_13: {ends: [10, 13]}
    link_11_13: {ends: [11, 13]}
    link_12_13: {ends: [12, 13]}

  scroll:
    73: {tier: grey, title: A gem, effect: draw_gem}
    74:
      tier: yellow
      title: A gem, and a swap with the trader
      effect: draw_gem, may swap_gem
    75: {tier: pink, title: 2 gems, effect: repeat 2 times draw_gem}
    76:
      tier: orange
      title: A gem, one of the trader's, and a swap
      effect: |
        draw_gem
        try choose gem from trader asking "Take which of the trader's gems?", receive_gem(gem)
        may swap_gem

  oasis:
    39:
      title: 1 per gem
      score: min(15, count(my gems))
    40:
      title: 2 per colour of gem
      score: min(15, 2 * count(colours_among(my gems)))

assumed:
  components.row.*.worth: The necklace is fitted to the rulebook's examples.
  components.setting.*.colour: The necklace is fitted to the rulebook's examples.
  components.setting.*.row: The necklace is fitted to the rulebook's examples.
  components.link.*.ends: The necklace is fitted to the rulebook's examples.
  components.link.*.bonus: The necklace is fitted to the rulebook's examples.
  components.scroll.*.tier: The tiers, and that these scrolls are instant, are printed only on the tiles.

tables:
  colour_points:
    phrase: the points for {number} colours
    by: number
    type: number
    rows: [1, 3, 6, 10, 15]
    default: 0
    reading: Only the colours on the necklace count, not those in store.
  gem_step:
    phrase: the gems' step on the {staircase} stairs
    by: staircase
    type: number
    rows: {mosque: 9, palace: 12}
    default: 0

zones:
  gem_supply: {of: gem, visible: nobody, ordered: true}
  set_aside: {of: gem, about: Repeats that were drawn for the trader., look: {hidden: true}}
  trader: {of: gem, phrase: the trader's gems}
  sold_gems: {of: gem, about: The trader offers these from the end of the turn., phrase: the gems sold this turn}
  river_gems: {of: gem, look: {group: river}, phrase: the gems in the river}
  stair_gems: {of: gem, per: staircase, phrase: "the gems beside the {staircase} stairs"}
  disc_gems: {of: gem, per: player, ordered: true, phrase: the gems on your disc}
  hidden_gems: {of: gem, per: [player, hiding_place], visible: nobody}
  necklace: {of: gem, per: player, look: {hidden: true}}
  stored_gems: {of: gem, per: player}

state:
  filled: {type: list of setting, per: player, title: Necklace, look: {show: graph, links: link.ends, rows: row}}
  gem_section: {type: section, per: player, title: Disc section with the gems, phrase: the section that has the gems}
  stairs_searched:
    type: list of staircase
    per: player
    look: {hidden: true}
    phrase: the staircases where you have found a gem

values:
  gems: {is: my necklace + my stored_gems, phrase: your gems}
  colours_among(some as list of gem): {is: distinct(gem.colour for gem in some), phrase: "the colours of {some}"}
  trader_stock: 3
  gem_river_space: 9
  gem_price: 3 dinars
  gem_sale_price: 2 dinars
  live_links(setting):
    phrase: the links from {setting} to a set gem
    is: every link where setting in it.ends and all(other in my filled for other in it.ends - [setting])
  settings_for(gem):
    phrase: the open settings that fit {gem}
    is: |
      (every setting where it.colour is gem.colour and it not in my filled
       where it.row.starting or live_links(it) is not empty)
  is_full(row):
    phrase: "{row} is full"
    is: all(setting in my filled for setting in every setting where it.row is row)

rules:
  lay_out_gems:
    reading: Each staircase gets one gem per player.
    rule: |
      after set_up_board
        move every gem to gem_supply
        shuffle gem_supply
        stock_trader
        for each staircase do deal player_count from gem_supply to stair_gems[staircase]
        for each player do for each hiding_place do deal 1 from gem_supply to my hidden_gems[hiding_place]
  gems_on_the_disc: after set_disc do deal 2 from gem_supply to my disc_gems, arrange_disc_gems
  gem_in_the_river:
    rule: after prepare_season do draw 1 from gem_supply to river_gems
    reading: A gem that nobody reached stays, and the next season's joins it. They are gained in the order laid.

  find_on_disc:
    rule: after entertain when facing(space) is my gem_section do collect(top(my disc_gems, 1))
    reading: Only the bonus chosen in the main-square action brings a gem.
  find_in_river: after river_step when my fisherman >= gem_river_space do collect(river_gems)
  find_on_stairs: |
    after stair_step when my stair[staircase] >= gem_step[staircase] and staircase not in my stairs_searched
      add [staircase] to my stairs_searched
      try choose gem from stair_gems[staircase] asking "Take which gem from the stairs?", receive_gem(gem)
  find_on_line:
    rule: after take_line when palace_side is segment.3 and mosque_side is segment.3 do unearth(third_line)
    reading: Any taking of that line's bonuses brings the gem, by a scroll too.
  find_on_track: after fill_slot when position(slot, every slot) is 4 do unearth(oasis_slot)
  find_on_left_path: after discover_oasis when site is left_3 do unearth(left_path)
  find_on_right_path: after discover_oasis when site is right_2 do unearth(right_path)
  find_at_gate:
    rule: after place_gate when sector is souk do unearth(souk_gate)
    reading: Only a guard who comes with a gate finds the gem. Guards left on the watchtower never do.
  find_in_orchard: |
    after gain green
      if my green >= 4 then unearth(fourth_picker)
      if my green >= 7 then unearth(seventh_picker)

  trade_first: before souk_action do may repeat gem_trade
  trade_afterwards: after souk_action do may repeat gem_trade
  offer_sold_gems: after turn do move sold_gems to trader

  stored_gems_are_leftovers: modify leftovers add count(my stored_gems)
  score_necklace: |
    after score_player
      gain colour_points[count(colours_among(my necklace))] points for "necklace colours"
      gain sum(row.worth for row in every row where is_full(it)) points for "necklace rows"

procedures:
  stock_trader:
    phrase: stock the trader with gems
    do: |
      while count(trader) < trader_stock
        let gem = first(gem_supply)
        move gem to set_aside
        if gem.colour not in colours_among(trader) then move gem to trader
      move set_aside to gem_supply
      shuffle gem_supply

  arrange_disc_gems:
    phrase: lay the gems on your disc
    do: |
      choose gem from my disc_gems asking "Which gem lies on top on your audience disc?"
      move gem to top of my disc_gems
      choose section where it.spectators is 1 asking "On which section do the gems lie?"
      set my gem_section to section

  draw_gem:
    phrase: draw a gem
    reading: A draw from an empty supply lapses.
    do: collect(top(gem_supply, 1))

  unearth(hiding_place):
    phrase: take the gem that is hidden at your {hiding_place}
    do: collect(my hidden_gems[hiding_place])

  collect(found as list of gem):
    phrase: take {found}
    do: |
      move found to my stored_gems
      for each gem in found do receive_gem(gem)

  receive_gem(gem):
    phrase: take {gem}
    do: |
      move gem to my stored_gems
      try set_gem(gem)

  two_different_goods:
    phrase: gain 2 goods keshis of different colours
    do: |
      choose keshi from goods asking "Which goods keshi?"
      choose another from goods - [keshi] asking "And which other?"
      gain 1 keshi and 1 another

actions:
  set_gem(gem):
    phrase: set {gem} in your necklace
    reading: Of several link bonuses, the one listed first comes first.
    do: |
      choose setting from settings_for(gem) asking "Where on the necklace does the {gem} go?"
      move gem to my necklace
      add [setting] to my filled
      gain 1 point for "necklace"
      for each link in live_links(setting) do link.bonus

  swap_gem:
    title: Swap a gem with the trader
    reading: The trader's gem counts as gained, so it is set if it can be.
    do: |
      choose given from my stored_gems asking "Give the trader which gem?"
      choose gem from trader asking "Take which gem for it?"
      move given to trader
      receive_gem(gem)

  sell_gems(how_many as number):
    phrase: sell {how_many} gem(s) of one colour
    do: |
      once per turn
      choose gem from my stored_gems asking "Sell which colour of gem?"
      let alike = my stored_gems where it.colour is gem.colour
      require count(alike) >= how_many because "the gems must be alike"
      move top(alike, how_many) to sold_gems
      if how_many is 1 then gain gem_sale_price else gem.pair_reward

  buy_gem:
    phrase: buy a gem
    reading: Only a gem that can be set may be bought.
    do: |
      once per turn
      choose gem from trader where settings_for(it) is not empty asking "Buy which gem?"
      either "dinars" pay gem_price or "goods" (choose keshi from goods asking "Pay 2 of which goods?", pay 2 keshi)
      receive_gem(gem)

choices:
  gem_trade:
    phrase: deal with the gem trader
    ask: Do you deal with the gem trader?
    options:
      sell_one: {title: Sell a gem for dinars, do: sell_gems(1)}
      sell_two: {title: Sell two alike gems for keshis, do: sell_gems(2)}
      buy_one: {title: Buy a gem, do: buy_gem}

invariants:
  necklace_matches: count(my necklace) is count(my filled)
  gems_conserved: set_aside is empty and not any(in_box(gem) for gem in every gem)
