format: 1
module: endless-turn_common_free-refund
game: marrakesh
about: A money changer swaps a dinar for a date and back, with no limit.
rules:
  buy_date: offer buy_date in next_move do pay 1 dinar, gain 1 date
  sell_date: offer sell_date in next_move do pay 1 date, gain 1 dinar
