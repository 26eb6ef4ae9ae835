# Provisions, due at each season's end.
format: 1

kinds:
  provision:
    caption: pay {needs}, or lose {penalty} points
    fields:
      needs: cost
      penalty: {type: number, title: "Points lost, with all your resources, if you can't pay all your provisions"}

components:
  provision:
    01: {needs: 2 dinars, penalty: 3}
    02: {needs: 2 dates, penalty: 3}
    03: {needs: 2 water, penalty: 3}
    04: {needs: 1 dinar and 1 date, penalty: 3}
    05: {needs: 1 dinar and 1 water, penalty: 3}
    06: {needs: 1 date and 1 water, penalty: 3}
    07: {needs: 2 dinars and 1 date, penalty: 5}
    08: {needs: 2 dinars and 1 water, penalty: 5}
    09: {needs: 2 dates and 1 dinar, penalty: 5}
    10: {needs: 2 dates and 1 water, penalty: 5}
    11: {needs: 2 water and 1 dinar, penalty: 5}
    12: {needs: 2 water and 1 date, penalty: 5}

assumed:
  components.provision.*.needs: Printed only on the tiles.
  components.provision.*.penalty: Printed only on the tiles.

zones:
  provision_pile: {of: provision, visible: nobody, ordered: true, look: {hidden: true}}
  later_provisions: {of: provision, per: player, visible: owner}
  provisions: {of: provision, per: player, about: The face-up ones., look: {order: -1}}

values:
  provisions_due:
    phrase: what your provision tiles need
    is: sum(provision.needs for provision in my provisions)

procedures:
  deal_provisions: |
    move every provision to provision_pile
    shuffle provision_pile
    for each player do deal seasons from provision_pile to my later_provisions

  turn_up_provision: |
    choose provision from my later_provisions asking "Turn up which provision tile? It is due at every season's end"
    move provision to my provisions

  provide:
    phrase: settle your provisions
    about: One player's provisions at a season's end, paid or not.
    reading: A player who can pay only with substitutes or in another way may decline to.
    do: |
      if can pay provisions_due without substitutes
        try pay_provisions else go_short
      else
        may pay_provisions else go_short

  go_short:
    phrase: lose all your resources, and the points on your provision tiles
    reading: A penalty can take a score below 0, but points that are paid as a price must be there.
    do: |
      for each resource do lose me[resource] resource
      lose sum(provision.penalty for provision in my provisions) points for "provisions"

actions:
  pay_provisions:
    title: Pay for provisions
    do: pay provisions_due
