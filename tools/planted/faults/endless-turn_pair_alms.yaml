format: 1
module: endless-turn_pair_alms
game: marrakesh
about: Scroll 46 lifts the "once" of the alms. With scroll 18 the offers then pay for themselves.
requires: [alms]
patch:
  rules.give_alms.rule: instead of exchange do alms_offer(first(current_alms))
