format: 1
module: stuck_stock_rich-donor
game: asara
about: A player with 90 asari at a year's end must give a section away, even with none behind the screen.
extend:
  procedures.score_year: [if my asari >= 90 then donate]
procedures:
  donate: |
    choose section from my screen asking "Give which section away?"
    remove section
