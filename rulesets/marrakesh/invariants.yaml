# What must always be true. A module that gives tiles a new place to lie adds it to the matching count.
format: 1

values:
  scrolls_in_play: count(every scroll)
  scrolls_found: |
    sum(sum(shelf_height(tier, shelf) for shelf in every shelf) for tier in every tier)
    + sum(count(owner.scrolls) for owner in players)
  luxuries_found: sum(stall_height(stall) for stall in every stall) + sum(count(owner.luxuries) for owner in players)
  gates_found: |
    sum(count(gates_for_sale[workshop]) for workshop in every workshop) + sum(count(owner.gates) for owner in players)
  own_oases: count(my oases) + sum(count(my undiscovered[site]) + count(my discovered[site]) for site in every site)
  oases_found: count(oasis_pile) + count(spare_oases) + sum(owner.own_oases for owner in players)
  provisions_found: |
    count(provision_pile) + sum(count(owner.provisions) + count(owner.later_provisions) for owner in players)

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
  scrolls_conserved: scrolls_found is scrolls_in_play
  luxuries_conserved: luxuries_found is count(every luxury)
  gates_conserved: gates_found is count(every gate)
  oases_conserved: oases_found is count(every oasis)
  provisions_conserved: provisions_found is count(every provision)
