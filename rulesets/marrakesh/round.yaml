# A round: the secret pick, the cube tower and the draft.
format: 1

state:
  screen:
    about: The keshis not yet picked this season.
    type: list of keshi
    per: player
    visible: owner
    start: every keshi
    reset: season
    title: Behind the screen
    look: {order: -2}
  picks: {type: list of keshi, per: player, reset: round}
  in_tower: {type: number, per: keshi, title: Stuck in the tower, look: {group: cube_tower}}
  display: {type: number, per: keshi, title: To draft, look: {group: cube_tower, order: -1}}
  out_of_draft: {type: flag, per: player, reset: draft, look: {hidden: true}}

values:
  picks_per_round: 3
  draft_size: 2
  sticking_odds: {is: 5, assumed: One thrown keshi in so many sticks in the tower. A real tower has no printed odds.}
  falling_odds: {is: 3, assumed: One stuck keshi in so many falls with each throw. A real tower has no printed odds.}
  draftable:
    phrase: any colour on display that you have room for
    is: every keshi where display[it] > 0 and has_room(it)

phases:
  round:
    phrase: each round
    do: |
      say "Round {rounds_played + 1}"
      choose_keshis
      draft
      for each player do turn(assisting)
      for each player do turn(rapids)
      add 1 to rounds_played
      set start_player to next(start_player, players)

  choose_keshis:
    phrase: each round's secret choice of keshis
    do: |
      for each player at once do pick_keshis
      for each player do say "{me} picked {my picks}", place_assistants
      throw_keshis

  draft:
    phrase: each draft
    reading: What nobody can take goes back to the supply.
    do: |
      say "Draft from the display: {sum(display[keshi] keshi for keshi in every keshi)}"
      while any(not drafter.out_of_draft for drafter in players)
        for each player do if not my out_of_draft then turn(drafting)
      for each keshi do set display[keshi] to 0

procedures:
  pick_keshis: |
    if count(my screen) <= picks_per_round
      set my picks to my screen
      set my screen to empty
    else
      repeat picks_per_round times
        choose keshi from my screen asking "Pick a keshi in secret, for the tower and to place an assistant"
        subtract [keshi] from my screen
        add [keshi] to my picks

  throw_keshis:
    phrase: throw the keshis into the tower
    do: |
      for each keshi do repeat in_tower[keshi] times
        with chance 1 in falling_odds do subtract 1 from in_tower[keshi], add 1 to display[keshi]
      for each keshi in flatten(thrower.picks for thrower in players)
        with chance 1 in sticking_odds do add 1 to in_tower[keshi] else add 1 to display[keshi]

  draft_turn: {do: try draft_pick else set my out_of_draft to true, phrase: make a draft pick}

  take_from_display(keshi):
    phrase: take {keshi} from the display
    do: |
      subtract 1 from display[keshi]
      gain 1 keshi

actions:
  draft_keshis:
    phrase: draft keshis
    reading: A player may take one keshi where two would fit.
    do: |
      choose keshi from draftable asking "Take which colour from the display?"
      take_from_display(keshi)
      may repeat up to draft_size - 1 times
        choose another from draftable where it is keshi asking "Take another keshi?"
        take_from_display(another)

choices:
  draft_pick:
    phrase: draft
    ask: What do you draft?
    options:
      keshis: {title: Take keshis from the display, do: draft_keshis}
