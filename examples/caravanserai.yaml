format: 1
module: caravanserai
game: marrakesh
components:
  scroll:
    toll: {tier: yellow, rules: after cross_threshold do gain 1 date and 1 point}
    ferry: {tier: pink, effect: either sail(4) or gain 3 dinars}
  oasis:
    guild: {score: "min(15, 3 * count(my ready_experts))", only_with: experts}
patch:
  components.scroll.20.effect: gain 3 dinars
  components.scroll.20.title: 3 dinars
