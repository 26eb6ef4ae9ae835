format: 1
module: professional
game: asara
version: 1.0
title: The professional game
about: "Two more areas: one recruits more buyers, and the other sells lit windows, which score yearly and break ties."

kinds:
  lit_window:
    title: Lit window
    fields:
      colour: colour
    look: {shape: arch, icon: ☀}

components:
  area:
    recruiting: {title: Recruiting}
    house_of_lights: {title: House of lit windows}

  space:
    recruiting_cheap: {title: Cheap recruiter, area: recruiting, fee: 3 asari, use: recruit}
    recruiting_dear: {title: Dear recruiter, area: recruiting, fee: 5 asari, use: recruit}
    lights_1: {area: house_of_lights, use: buy_lit_windows}
    lights_2: {area: house_of_lights, use: buy_lit_windows}
    lights_3: {area: house_of_lights, use: buy_lit_windows}

  lit_window:
    "lit_{colour}":
      for_each: [colour]
      copies: 3
      assumed: The 15 lit windows are split evenly over the colours, and none is gilded.

assumed:
  components.space.*: How many spaces the two areas have, and the recruiters' fees, show only on the board.

zones:
  lit_pile: {title: Pile of lit windows, of: lit_window, visible: nobody, ordered: true, look: {group: house_of_lights}}
  lit_offer: {title: Lit windows to pick from, of: lit_window, per: player, visible: owner}
  lit_screen: {title: Lit windows behind the screen, of: lit_window, per: player, visible: owner}
  covering: {title: Covered by, of: lit_window, per: section}

values:
  recruits: 2
  points_per_lit_window: 1
  is_lit(section):
    phrase: "{section} is lit"
    is: covering[section] is not empty
  unlit_windows(tower as section): storeys[tower] where it.shape is window and not is_lit(it)
  lights_in(tower as section):
    phrase: the number of lit windows in {tower}
    is: count(storeys[tower] where is_lit(it))
  lights: {is: sum(lights_in(tower) for tower in my towers), phrase: the number of your lit windows}

choices:
  buy_lit_windows:
    phrase: buy lit windows
    ask: Which offer do you take?
    options:
      keep_one:
        title: Pay 4, look at 3 lit windows and keep 1
        do: take_offer(4 asari, 3, 1)
      keep_two:
        title: Pay 10, look at 5 lit windows and keep 2
        do: take_offer(10 asari, 5, 2)

actions:
  recruit: {do: draw recruits from deck to my hand, phrase: draw more buyers}

  take_offer(price as cost, seen as number, kept as number):
    do: |
      require count(lit_pile) >= kept because "too few lit windows are left"
      pay price
      pick_lit_windows(seen, kept)
    reading: With a short pile the player looks at what is left, but an offer needs as many as it keeps.

  cover_window:
    phrase: lay a lit window over a window of its colour
    title: A lit window over a window of its colour
    do: |
      choose lit_window from my lit_screen asking "Which lit window do you build?"
      choose tower from my towers where it.colour is lit_window.colour asking "In which tower?"
      choose section from unlit_windows(tower) asking "Which window does it cover?"
      make_room(1)
      move lit_window to covering[section]
    reading: A window built earlier in the same action can be covered.

procedures:
  stack_lit_windows:
    phrase: shuffle the lit windows into a pile
    do: |
      move every lit_window to lit_pile
      shuffle lit_pile

  pick_lit_windows(seen as number, kept as number): |
    draw seen from lit_pile to my lit_offer
    repeat kept times
      choose lit_window from my lit_offer asking "Which lit window do you keep?"
      move lit_window to my lit_screen
    while my lit_offer is not empty
      choose put_back from my lit_offer asking "Which one goes under the pile next?"
      move put_back to lit_pile

rules:
  lit_windows_are_stacked: after setup do stack_lit_windows
  lit_windows_are_built: offer cover in building do cover_window
  lit_windows_score: after score_year do gain lights * points_per_lit_window points for "lit windows"
  covered_gold_is_lost: modify gilded_sections keep not is_lit(it)
  lights_break_ties_in_height: modify tower_rank add [lights_in(tower)]
  lights_break_ties_in_number: modify builder_rank add [lights]

invariants:
  one_light_to_a_window: all(count(covering[section]) <= 1 for section in built_sections)
  only_windows_are_lit: all(section.shape is window for section in built_sections where is_lit(it))
