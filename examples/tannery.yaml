format: 1
module: tannery
game: marrakesh
title: The tannery
about: A tenth sector, where ochre tanners turn water into leatherwork.

kinds:
  leather:
    caption: "{tanners} tanners and {price}: {worth} points"
    fields:
      tanners:
        type: number
        about: How many a player needs. They aren't spent.
        phrase: the tanners that {leather} needs
      price: cost
      worth: {type: number, about: Points at the end of the game.}

# A thirteenth colour goes behind the screens, so one keshi stays unpicked in each season.
components:
  sector:
    tannery: {action: may tan, look: {colour: "#cc7722"}}
  keshi:
    ochre: {title: ochre tanner, sector: tannery, arrival: gain 1 water, look: {colour: "#cc7722"}}
  leather:
    belt: {copies: 4, tanners: 1, price: 1 water, worth: 3}
    waterskin: {copies: 3, tanners: 2, price: 1 water, worth: 2, rules: before provide do gain 1 water}
    purse: {copies: 3, tanners: 3, price: 2 water, worth: 4, rules: after buy_luxury do gain 1 dinar}
    pouffe: {copies: 3, tanners: 4, price: 2 water and 1 date, worth: 9}
    saddle: {copies: 2, tanners: 6, price: 3 water and 1 dinar, worth: 14}
  # What each of the other colours has.
  gate:
    ochre: {copies: 4, colour: ochre}
  scroll:
    tanner: {tier: grey, title: A tanner, effect: gain 1 ochre}
  oasis:
    tanners: {title: 3 + 1 per tanner, score: 3 + scoring_keshis(ochre)}

zones:
  hides: {of: leather, ordered: true, visible: nobody}
  vats: {of: leather, about: The tiles on offer.}
  leatherwork: {of: leather, per: player, active: true}

values:
  vat_count: 4

actions:
  tan:
    phrase: make a piece of leather
    do: |
      choose leather from vats where it.tanners <= my ochre asking "Make which piece?"
      pay leather.price
      move leather to my leatherwork

procedures:
  fill_vats: {do: draw vat_count - count(vats) from hides to vats, phrase: refill the vats}

rules:
  lay_out: after set_up_board do move every leather to hides, shuffle hides, fill_vats
  refill: after turn do fill_vats
  score_leatherwork: after score_player do gain sum(piece.worth for piece in my leatherwork) points for "leatherwork"

invariants:
  leather_conserved: not any(in_box(leather) for leather in every leather)

with:
  salt:
    rules:
      curing: substitute salt for water in tan
  experts:
    components:
      expert:
        tannery:
          title: tannery expert (a piece needs 2 tanners fewer)
          sectors: [tannery]
          rules: modify leather.tanners subtract 2 at least 0
