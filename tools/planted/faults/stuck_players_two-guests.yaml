format: 1
module: stuck_players_two-guests
game: marrakesh
about: The winner of a river prize invites two different rivals. With two players there is only one.
extend:
  procedures.take_river_prize: [invite_guests]
procedures:
  invite_guests: |
    choose guest from players - [me]
    choose other from players - [me, guest]
    for each player in [guest, other] do gain 1 date
