# The 30 oases. A `score` counts its owner's pieces only.
format: 1

kinds:
  oasis:
    fields:
      score: {type: number, title: Points}
      consumes: {type: resource, default: none, about: Each one returned scores 1 more.}

components:
  oasis:
    01:
      title: 2 per black, turquoise or green gate
      score: 2 * gates_in([black, turquoise, green])
    02:
      title: 2 per white, grey or brown gate
      score: 2 * gates_in([white, grey, brown])
    03:
      title: 2 per pink, red or beige gate
      score: 2 * gates_in([pink, red, beige])
    04:
      title: 2 per gate in a goods colour
      text: "Points: 2 for each of your purple, yellow or orange gates."
      score: 2 * gates_in(goods)
    05: {title: 3 + 1 per noble, score: 3 + scoring_keshis(white)}
    06: {title: 3 + 1 per cleric, score: 3 + scoring_keshis(black)}
    07: {title: 3 + 1 per fish, score: 3 + scoring_keshis(turquoise)}
    08: {title: 3 + 1 per date picker, score: 3 + scoring_keshis(green)}
    09: {title: 3 + 1 per entertainer, score: 3 + scoring_keshis(pink)}
    10: {title: 3 + 1 per scholar, score: 3 + scoring_keshis(grey)}
    11: {title: 3 + 1 per guard, score: 3 + scoring_keshis(beige)}
    12: {title: 3 + 1 per caravan, score: 3 + scoring_keshis(brown)}
    13: {title: 3 + 1 per vendor, score: 3 + scoring_keshis(red)}
    14: {title: 2 per slipper, score: 2 * luxuries_of(slipper)}
    15: {title: 2 per tajine, score: 2 * luxuries_of(tajine)}
    16: {title: 3 per dagger, score: 3 * luxuries_of(dagger)}
    17: {title: 3 per oil lamp, score: 3 * luxuries_of(oil_lamp)}
    18: {title: 4 per necklace, score: 4 * luxuries_of(necklace)}
    19:
      title: 3 + 1 per dinar returned
      text: "Points: {score}, plus 1 for each {consumes} that you return, up to {oasis_appetite}."
      score: 3
      consumes: dinar
    20:
      title: 3 + 1 per water returned
      text: "Points: {score}, plus 1 for each {consumes} that you return, up to {oasis_appetite}."
      score: 3
      consumes: water
    21:
      title: 3 + 1 per date returned
      text: "Points: {score}, plus 1 for each {consumes} that you return, up to {oasis_appetite}."
      score: 3
      consumes: date
    22: {title: 3 + 1 per luxury good, score: 3 + count(my luxuries)}
    23: {title: 3 + 1 per scroll, score: 3 + count(my scrolls)}
    24:
      title: 4 per sector with 3 keshis or fewer
      score: 4 * count(scoring_sectors where keshis_in(it) <= 3)
      reading: The souk is left out.
    25: {title: 4 per full sector, score: 4 * count(full_sectors)}
    26: {title: 3 per claimed oasis, score: 3 * count(my oases)}
    27:
      title: 7 at the top of the mosque
      score: if my stair[mosque] is top_step then 7 else 0
    28:
      title: 7 at the top of the palace
      score: if my stair[palace] is top_step then 7 else 0
    29: {title: 7 for 5 thresholds crossed, score: if thresholds_crossed >= 5 then 7 else 0}
    30:
      title: 7 at the jetty
      score: if my fisherman is jetty then 7 else 0
      reading: Scored early, it asks where the fisherman is at that moment.

assumed:
  components.oasis.02.score: The group of colours is printed only on the tile.
  components.oasis.03.score: Of its colours, the rulebook shows only pink.
  components.oasis.04.score: The group of colours is printed only on the tile.
  components.oasis.06.score: Which colour has which number is printed only on the tiles.
  components.oasis.08.score: Which colour has which number is printed only on the tiles.
  components.oasis.09.score: Which colour has which number is printed only on the tiles.
  components.oasis.10.score: Which colour has which number is printed only on the tiles.
  components.oasis.11.score: Which colour has which number is printed only on the tiles.
  components.oasis.12.score: Which colour has which number is printed only on the tiles.
  components.oasis.13.score: Which colour has which number is printed only on the tiles.
  components.oasis.15.score: The points are printed only on the tile.
  components.oasis.16.score: The points are printed only on the tile.
  components.oasis.17.score: The points are printed only on the tile.
  components.oasis.18.score: The points are printed only on the tile.
  components.oasis.19.consumes: Which resource has which number is printed only on the tiles.
  components.oasis.20.consumes: Which resource has which number is printed only on the tiles.

values:
  oasis_appetite: {is: 12, about: The most resources that one oasis consumes.}

procedures:
  score_oasis(oasis):
    phrase: score {oasis} at once
    about: Scores it during the game.
    reading: The resources that the player chooses to return are gone, and nothing can stand in for them.
    do: |
      gain oasis.score points for "oases scored early"
      if oasis.consumes is not none
        may repeat up to oasis_appetite times "return one for a point"
          pay 1 oasis.consumes without substitutes
          gain 1 point for "oases scored early"
