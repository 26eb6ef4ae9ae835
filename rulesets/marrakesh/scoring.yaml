# Final scoring, and the counts that scoring tiles share.
format: 1

values:
  full_sector_points: 10
  oases_scored: 3
  leftovers_per_point: 2

  scoring_keshis(keshi):
    phrase: the number of your {keshi:plural}
    about: How many of a colour the scoring counts.
    is: me[keshi]
  keshis_among(colours as list of keshi):
    phrase: the number of your keshis among {colours}
    is: sum(scoring_keshis(keshi) for keshi in colours)
  keshis_in(sector): {is: keshis_among(colours_of(sector)), phrase: "the number of your keshis in {sector}"}
  scoring_sectors: {is: every sector where it is not souk, phrase: the sectors other than the souk}
  full_sectors:
    phrase: your sectors with 8 keshis and a vendor
    is: scoring_sectors where keshis_in(it) >= sector_room and it in my vendors
  leftovers:
    phrase: your leftover resources and goods
    about: How many things the player has left to turn into points.
    is: resources_held + keshis_among(goods)

  consumed_by(chosen as list of oasis): |
    sum(min(me[resource], oasis_appetite * count(chosen where it.consumes is resource)) resource
        for resource in every resource)
  oasis_points(chosen as list of oasis): sum(oasis.score for oasis in chosen) + total(consumed_by(chosen))
  leftover_points(things as number): things / leftovers_per_point rounded down
  best_oases:
    reading: Oases that consume resources are settled for the player's best total, leftovers included.
    is: |
      first(subsets(my oases, min(oases_scored, count(my oases)))
            with highest oasis_points(it) + leftover_points(leftovers - total(consumed_by(it))))

  ranking:
    type: list of number
    is:
      - my points
      - my stair[palace]
      - my stair[mosque]

phases:
  final_scoring: |
    say "Final scoring"
    for each player do score_player

procedures:
  score_player:
    phrase: do your final scoring
    about: One player's final scoring, of sectors, oases and leftovers.
    do: |
      score_sectors
      score_oases
      score_leftovers

  score_sectors: gain (full_sector_points * count(full_sectors)) points for "full sectors"

  score_oases: |
    let chosen = best_oases
    gain oasis_points(chosen) points for "oases"
    lose consumed_by(chosen)

  score_leftovers: gain leftover_points(leftovers) points for "leftovers"
