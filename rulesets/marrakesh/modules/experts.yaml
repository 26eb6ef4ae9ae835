format: 1
module: experts
game: marrakesh
version: 1.0
title: The experts
about: Draft experts from the cube tower. Each helps an assistant once, or scores at the end.

kinds:
  expert:
    about: An expert's `rules` hold while it is at work.
    fields:
      sectors: {type: list of sector, about: Where an assistant can call on it., title: Used in}
      joins_action:
        title: goes with the sector action
        type: flag
        default: true
        about: "It goes with the sector action, not on top of either option."
        phrase: "{expert} goes with a sector action"
      ability: {type: action, default: nothing, about: Done first., phrase: "use the ability of {expert}"}

components:
  expert:
    water:
      title: Water expert (a vendor, then 1 water and 1 point per vendor)
      sectors: my vendors
      joins_action: false
      ability: gain 1 red, gain my red water and my red points
      reading: This water isn't a vendor's pay, so scroll 35 doesn't double it.
    river:
      title: River expert (a fish and 5 more river steps)
      sectors: [river]
      ability: squeeze_in(turquoise)
      rules: modify fishing_steps add 5
    orchard:
      title: Orchard expert (a date picker and a double harvest)
      sectors: [orchard]
      ability: squeeze_in(green)
      rules:
        - modify picker_yield multiply by 2
        - after assistant_action when vendor_on_duty(orchard) do vendor_pays(orchard)
      reading: Whatever a picker brings is doubled, and so is the vendor's usual pay.
    purple:
      title: Purple expert (a mostly purple luxury good free)
      sectors: [souk]
      joins_action: false
      ability: take_free_luxury(luxuries_mostly(purple))
    yellow:
      title: Yellow expert (a mostly yellow luxury good free)
      sectors: [souk]
      joins_action: false
      ability: take_free_luxury(luxuries_mostly(yellow))
    orange:
      title: Orange expert (a mostly orange luxury good free)
      sectors: [souk]
      joins_action: false
      ability: take_free_luxury(luxuries_mostly(orange))
    main_square:
      title: Main-square expert (one more of the bonus, and both neighbouring ones)
      text: >
        With the main-square action: take your performer's bonus once more, and the bonuses of the two spaces
        beside it once each.
      sectors: [main_square]
      rules: |
        instead of entertain
          try
            once per turn
            original(space, times + 1)
            for each neighbour in neighbours(space) do neighbour.bonus(1)
          else original
      reading: The chosen bonus grows by one unit. Of two performances, the expert joins the first.
    mosque:
      title: Mosque expert (2 line bonuses, with the points doubled)
      sectors: [mosque]
      rules: instead of take_line do may expert_line(palace_side, mosque_side, how_many, mosque) else original
      reading: The player picks one threshold that is crossed during the action, and takes one more, different, bonus.
    palace:
      title: Palace expert (2 line bonuses, with the dinars doubled)
      sectors: [palace]
      rules: instead of take_line do may expert_line(palace_side, mosque_side, how_many, palace) else original
      reading: The player picks one threshold that is crossed during the action, and takes one more, different, bonus.
    madrasa:
      title: Madrasa expert (an orange scroll, or two lesser ones, free)
      text: >
        With the madrasa action: take one orange scroll free, or two lesser ones, of which at most one is pink.
        Each uses 1 scholar.
      sectors: [madrasa]
      ability: |
        either "an orange scroll" study_with_expert(scrolls_of(orange))
        or "two scrolls"
          choose scroll from scrolls_up_to(pink) asking "Take which scroll first?"
          study_with_expert([scroll])
          try study_with_expert(scrolls_up_to(if scroll.tier is pink then yellow else pink))
      reading: The second scroll lapses without a free scholar. Printed scrolls are used on the same terms as tiles.
    medina:
      title: Medina expert (2 free gates for 7 points and any keshi each)
      text: >
        On top of your medina assistant's task, if you have 2 guards without a gate: build any 2 gates free. Each scores
        {expert_gate_points} points, and {matching_gate_points} more in its own sector, and brings a keshi of any colour.
      sectors: [medina]
      joins_action: false
      ability: |
        require free_guards >= 2 because "the expert needs 2 guards on the watchtower"
        build_with_expert
        try build_with_expert
        open_new_gates(true)
      reading: The two keshis are deployed straight after the expert's gates.
    sahara:
      title: Sahara expert (claim an oasis free and score it)
      sectors: [sahara]
      joins_action: false
      ability: choose oasis from discovered_oases asking "Claim which oasis?", take_oasis(oasis), score_oasis(oasis)
      reading: The oasis can score again at the end.

  scroll:
    77:
      tier: yellow
      title: One expert for 1 point
      rules: allow paying 1 point for hire_expert when not favour_spent do set favour_spent to true
      reading: Once spent, it stays spent for any later owner.
    78:
      tier: pink
      title: Borrow an expert on show
      text: >
        At once: use the ability of an expert on show, free, with its sector action if it needs one. The expert stays on show.
      effect: |
        choose expert from experts_on_show asking "Borrow which expert?"
        move expert to my on_loan
        expert.ability
        if expert.joins_action then sector_action(first(expert.sectors))
        move expert to experts_on_show
      reading: An expert that needs an action brings it along. No assistant is involved, so no vendor is needed or pays.

  oasis:
    41: {title: 2 per expert, score: 2 * count(my experts)}
    42:
      title: 3 per expert for having the most
      text: >
        Points: 3 for each of your experts, but at most 15, if you have more experts than each other player.
      score: if (players with highest count(it.experts)) is [me] then min(15, 3 * count(my experts)) else 0

assumed:
  components.scroll.*.tier: Printed only on the tiles.

zones:
  expert_pile: {of: expert, visible: nobody, ordered: true}
  experts_on_show: {of: expert}
  ready_experts: {of: expert, per: player}
  at_work: {of: expert, per: player, active: true, title: Expert at work}
  on_loan: {of: expert, per: player, active: true, title: Borrowed expert}
  used_experts: {of: expert, per: player}

state:
  expert_keshis_in_tower: {type: number, look: {group: cube_tower}}
  expert_keshis_on_display: {type: number, look: {group: cube_tower}}
  favour_spent: {type: flag, look: {hidden: true}, phrase: this scroll is spent}
  extra_room: {type: number, per: [player, keshi], about: For a ninth keshi., look: {hidden: true}}

values:
  expert_keshis: 5
  most_experts_on_show: 5
  expert_price: one_of_each_resource
  unused_expert_points: 5
  expert_gate_points: 7
  experts: {is: my ready_experts + my at_work + my used_experts, phrase: your experts}
  experts_for(sector, with_action as flag):
    phrase: your ready experts for the {sector}
    is: |
      my ready_experts where sector in it.sectors and it.joins_action is with_action
  luxuries_mostly(keshi):
    phrase: the luxury goods on offer whose price has no more of another colour than of {keshi:id}
    is: |
      luxuries_on_offer where all(amount(it.price, good) <= amount(it.price, keshi) for good in goods)
  scrolls_up_to(tier):
    phrase: the scrolls on offer up to {tier}
    is: scrolls_on_offer where it.tier.scholars <= tier.scholars

rules:
  shuffle_experts: after set_up_board do move every expert to expert_pile, shuffle expert_pile
  show_an_expert: |
    before choose_keshis when count(experts_on_show) < most_experts_on_show
      draw 1 from expert_pile to experts_on_show
  throw_expert_keshis:
    reading: If too many are stuck in the tower, all the others are thrown.
    rule: |
      after throw_keshis
        let thrown = min(count(experts_on_show), expert_keshis - expert_keshis_in_tower)
        repeat expert_keshis_in_tower times with chance 1 in falling_odds
          subtract 1 from expert_keshis_in_tower
          add 1 to expert_keshis_on_display
        repeat thrown times with chance 1 in sticking_odds
          add 1 to expert_keshis_in_tower
        else add 1 to expert_keshis_on_display
        say "Expert keshis on display: {expert_keshis_on_display}"
  clear_expert_keshis: after draft do set expert_keshis_on_display to 0

  consult_afterwards: after use_assistant do may repeat use_expert(experts_for(sector, false))

  room_for_a_ninth:
    rule: modify keshi.limit add my extra_room[keshi]
    reading: Only the river's and the orchard's experts add a ninth keshi. It stays for later actions.
  ninth_leaves: after return_keshi do set my extra_room[keshi] to 0
  ninth_does_not_score:
    rule: modify scoring_keshis subtract my extra_room[keshi]
    reading: The cap of 8 keshis also holds for oases that are scored during the game.
  score_experts: after score_player do gain (unused_expert_points * count(my ready_experts)) points for "unused experts"

procedures:
  squeeze_in(keshi):
    phrase: deploy a {keshi}, even as a ninth
    do: |
      if not has_room(keshi) then set my extra_room[keshi] to 1
      gain 1 keshi

actions:
  hire_expert:
    phrase: hire an expert
    do: |
      require expert_keshis_on_display > 0 because "no expert keshi is on display"
      choose expert from experts_on_show asking "Hire which expert?"
      pay expert_price
      subtract 1 from expert_keshis_on_display
      move expert to my ready_experts

  use_expert(offered as list of expert):
    phrase: use one of {offered}
    title: Use an expert
    do: |
      choose expert from offered asking "Use which expert?"
      move expert to my at_work
      expert.ability
      if expert.joins_action then assistant_action(first(expert.sectors))
      move expert to my used_experts

  expert_line(palace_side as segment, mosque_side as segment, how_many as number, doubled as staircase):
    phrase: take one more bonus, with the {doubled}'s own bonus doubled, once in this action
    title: Use the expert at this threshold
    do: |
      once per sector_action
      let line_dinars = palace_side.palace_dinars * (if doubled is palace then 2 else 1)
      let line_points = mosque_side.mosque_points * (if doubled is mosque then 2 else 1)
      pick_bonuses(line_bonuses(palace_side, mosque_side), how_many + 1, line_dinars, line_points)

  study_with_expert(offered as list of scroll):
    phrase: use 1 scholar to take, free, one of {offered}
    do: |
      require free_scholars >= 1 because "each scroll needs a scholar"
      choose scroll from offered asking "Take which scroll?"
      add 1 to my busy_scholars
      take_scroll(scroll)

  build_with_expert:
    phrase: build any gate free, for 7 points
    do: |
      choose workshop from open_workshops asking "Take a gate from which workshop?"
      build_gate(workshop, expert_gate_points, matching_gate_points)

choices:
  draft_pick:
    options:
      expert:
        title: Take an expert keshi
        do: hire_expert
        reading: It needs a tile on show, and is the whole pick whatever else a scroll allows.
      pass:
        title: Leave the draft
        when: draftable is empty
        do: set my out_of_draft to true
        reading: An expert is never compulsory. A player with no other pick may decline, and is then out of the draft.

  assistant_task:
    options:
      expert_action:
        title: Do the sector action with an expert
        do: use_expert(experts_for(sector, true))
      expert_first:
        title: Use an expert first
        do: use_expert(experts_for(sector, false)), try assistant_task(sector)

invariants:
  expert_keshis_conserved: expert_keshis_in_tower + expert_keshis_on_display <= expert_keshis
  experts_conserved: not any(in_box(expert) for expert in every expert)
  experts_rest_between_turns: my at_work is empty and my on_loan is empty
