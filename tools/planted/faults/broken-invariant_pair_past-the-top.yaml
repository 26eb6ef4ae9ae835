format: 1
module: broken-invariant_pair_past-the-top
game: marrakesh
about: One scroll adds a free palace step and looks out for the top. Another makes such steps double, and doesn't.
values:
  stride: 1
patch:
  components.scroll.49.rules: after harvest when my stair[palace] < top_step do add stride to my stair[palace]
  components.scroll.26.rules: modify stride to 2
