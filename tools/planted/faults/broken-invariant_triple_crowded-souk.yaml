format: 1
module: broken-invariant_triple_crowded-souk
game: marrakesh
about: Three scrolls each send one more assistant to the souk. It was given room for two more.
patch:
  components.sector.souk.assistant_room: 5
  components.scroll.15.rules: after place_assistants do add [souk] to my assistants
  components.scroll.34.rules: after place_assistants do add [souk] to my assistants
  components.scroll.46.rules: after place_assistants do add [souk] to my assistants
