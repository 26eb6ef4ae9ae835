# The prizes for leading on the river. Each entry is one face of a tile.
format: 1

enums:
  half: [left, right]

kinds:
  river_tile:
    fields:
      season: number
      prize: effect
      right_prize:
        type: effect
        default: nothing
        about: In the last season a tile shows two prizes.
        title: Other prize
      preparation: {type: effect, default: nothing}

components:
  river_tile:
    action: {season: 1, title: Any sector action, prize: may any_sector_action}
    three_points: {season: 1, title: 3 points, prize: gain 3 points for "river prizes"}
    spare_oasis:
      season: 1
      title: Claim one of 3 spare oases
      preparation: draw 3 from oasis_pile to spare_oases
      prize: may choose oasis from spare_oases asking "Claim which oasis?", take_oasis(oasis)
    recruit:
      season: 1
      title: An entertainer, caravan or guard
      prize: gain any 1 of [pink, brown, beige]
    vendor: {season: 1, title: A water vendor, prize: gain 1 red}
    resources: {season: 1, title: 1 of each resource, prize: gain one_of_each_resource}

    two_keshis: {season: 2, title: Any 2 keshis, prize: may "deploy" gain any 2 of keshi}
    wares:
      season: 2
      title: 1 goods keshi of each colour
      prize: gain one_of_each_good
    five_points: {season: 2, title: 5 points, prize: gain 5 points for "river prizes"}
    two_oases: {season: 2, title: Claim 2 oases free, prize: may repeat up to 2 times claim_free_oasis}
    head_start:
      season: 2
      title: Start next season on the crocodile
      prize: set my river_start to crocodile
      reading: The rapids before the crocodile count as passed, but not as crossed.
    encore: {season: 2, title: The main-square action twice, prize: repeat 2 times sector_action(main_square)}

    purse:
      season: 3
      title: 7 points / 3 points
      prize: gain 7 points for "river prizes"
      right_prize: gain 3 points for "river prizes"
    gates_or_pickers:
      season: 3
      title: 1 point per gate / 1 point per date picker
      prize: gain count(my gates) points for "river prizes"
      right_prize: gain scoring_keshis(green) points for "river prizes"
    stores:
      season: 3
      title: Any 6 resources / any 3 resources
      prize: gain any 6 of resource
      right_prize: gain any 3 of resource
    takings:
      season: 3
      title: A date and a dinar per entertainer / a water and a date per vendor
      prize: gain my pink dates and my pink dinars
      right_prize: gain my red water and my red dates
    ascent:
      season: 3
      title: 3 steps / 1 step on one staircase
      prize: climb_either(3)
      right_prize: climb_either(1)
    crowd_or_luxuries:
      season: 3
      title: 1 point per 4 keshis / 2 points per luxury good
      prize: gain (keshis_among(every keshi) / 4 rounded down) points for "river prizes"
      right_prize: gain (2 * count(my luxuries)) points for "river prizes"

assumed:
  components.river_tile.*.season: Printed only on the tiles.

errata:
  components.river_tile.action.prize: The river prize of a sector action may be declined.
  components.river_tile.spare_oasis.prize: The river prize of a spare oasis may be declined.
  components.river_tile.two_keshis.prize: The river prize of 2 keshis may be declined.
  components.river_tile.two_oases.prize: The river prize of 2 free oases may be declined.

zones:
  river_tile_in_play: {of: river_tile, active: true, look: {group: river}}
  later_river_tiles: {of: river_tile, about: They lie open until their seasons., look: {group: river, sort: season}}
  spare_oases: {of: oasis, look: {group: river}}

state:
  prizes_left: {type: list of half, look: {group: river}}

values:
  two_prizes: season_number is seasons
  undrawn_seasons: |
    (season_number..seasons where it in (tile.season for tile in every river_tile)
     where it not in (tile.season for tile in later_river_tiles))

procedures:
  lay_river_tile:
    about: >
      Puts this season's tile in play. In set-up it first draws one for every season: one of three tiles with either
      side up is one of six faces, whichever of them share a tile.
    do: |
      remove river_tile_in_play
      for each due in undrawn_seasons
        roll tile from every river_tile where it.season is due
        move tile to later_river_tiles
      let tile = first(later_river_tiles where it.season is season_number)
      move tile to river_tile_in_play
      tile.preparation

  take_river_prize:
    phrase: take a river prize
    do: |
      let tile = first(river_tile_in_play)
      choose half from prizes_left asking "The river tile shows {tile}. Which prize do you take?"
      subtract [half] from prizes_left
      if half is left then tile.prize else tile.right_prize

phases:
  award_river_prizes: |
    set prizes_left to if two_prizes then [left, right] else [left]
    for each player in top(fishermen, if two_prizes and player_count > 2 then 2 else 1) do turn(river_prize)
