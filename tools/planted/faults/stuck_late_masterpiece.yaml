format: 1
module: stuck_late_masterpiece
game: asara
about: At the end each builder names a tower with no gold in it, and all of a builder's towers may have some.
extend:
  procedures.score_most_towers: [honour_plain_tower]
procedures:
  honour_plain_tower: |
    choose tower from my towers where not any(part.gilded for part in sections_of(it))
    gain height(tower) points for "plain tower"
