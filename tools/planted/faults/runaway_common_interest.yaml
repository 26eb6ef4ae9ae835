format: 1
module: runaway_common_interest
game: asara
about: From the second year, interest on each gain of 12 asari or more is itself such a gain.
rules:
  interest: after gain asari when amount >= 12 and current_year > 1 do gain 12 asari
