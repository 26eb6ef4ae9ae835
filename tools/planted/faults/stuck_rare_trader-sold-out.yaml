format: 1
module: stuck_rare_trader-sold-out
game: marrakesh
about: Reaching the jetty brings one of the trader's gems, but the trader may have sold them all.
requires: [gems]
extend:
  procedures.land_on: [if spot is jetty then jetty_gem]
procedures:
  jetty_gem: choose gem from trader asking "Take which gem?", receive_gem(gem)
