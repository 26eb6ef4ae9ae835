format: 1
module: runaway_pair_closed-two-favours
game: marrakesh
about: Two printed scrolls each grant a favour for the season. The favours of one player set each other off.
requires: [closed-madrasa]
state:
  well_rights: {type: flag, per: player, reset: season}
  market_rights: {type: flag, per: player, reset: season}
rules:
  well: after gain dinar when my well_rights do gain 1 water
  market: after gain water when my market_rights do gain 1 dinar
patch:
  components.scroll.closed-madrasa/09.effect: set my well_rights to true
  components.scroll.closed-madrasa/20.effect: set my market_rights to true
