format: 1
module: play-fault_players_spare-provision
game: marrakesh
about: Each player is dealt a spare provision tile before the last season, and there are too few tiles for four players.
rules:
  spare: |
    before next_season when season_number is 2
      for each player do deal 1 from provision_pile to my later_provisions
