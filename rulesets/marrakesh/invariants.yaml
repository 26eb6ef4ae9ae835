# What must always be true.
format: 1

invariants:
  sector_room: all(me[keshi] >= 0 and me[keshi] <= keshi.limit for keshi in every keshi)
  no_debts: all(me[resource] >= 0 for resource in every resource)
  keshis_have_places: |
    count(my entertainers) is my pink and count(my caravans) is my brown and count(my vendors) is my red
  gates_are_guarded: free_guards >= 0
  assistants_fit: all(assistants_in(sector) <= sector.assistant_room for sector in every sector)
  pawns_on_the_board: my fisherman <= jetty and all(my stair[staircase] <= top_step for staircase in every staircase)
  rounds_fit_seasons: |
    rounds_played >= (season_number - 1) * rounds_per_season and rounds_played <= season_number * rounds_per_season
    and season_number <= seasons
  scrolls_conserved: not any(in_box(scroll) for scroll in every scroll)
  luxuries_conserved: not any(in_box(luxury) for luxury in every luxury)
  gates_conserved: not any(in_box(gate) for gate in every gate)
  oases_conserved: not any(in_box(oasis) for oasis in every oasis)
  provisions_conserved: not any(in_box(provision) for provision in every provision)
