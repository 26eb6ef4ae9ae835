format: 1
module: endless-game_rare_never-out-of-draft
game: marrakesh
about: A scroll gives a resource in place of a draft pick that can't be made, and forgets to leave the draft.
patch:
  components.scroll.61.rules: instead of draft_turn do try draft_pick else gain any 1 of resource
