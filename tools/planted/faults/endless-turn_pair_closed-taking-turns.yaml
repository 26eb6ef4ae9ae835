format: 1
module: endless-turn_pair_closed-taking-turns
game: marrakesh
about: >
  Two printed scrolls give their date and their scholar back, and only the marker blocks a scroll. So the two can be
  used by turns.
requires: [closed-madrasa]
patch:
  rules.free_scrolls: modify scrolls_on_offer to madrasa_board where it is not marker[it.tier]
  components.scroll.closed-madrasa/08.effect: gain 1 date and 1 point, subtract 3 from my busy_scholars
  components.scroll.closed-madrasa/09.effect: gain 1 date and 1 water, subtract 3 from my busy_scholars
