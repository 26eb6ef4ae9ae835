format: 1
module: my-box
game: harbour
corrections: true
patch:
  components.ware.tea.limit: 4
