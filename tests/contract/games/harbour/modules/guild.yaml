format: 1
module: guild
game: harbour
version: 1.10
about: Adds, patches, extends and removes.

enums:
  ware: [silk]

kinds:
  sailor: {fields: {fame: {type: number, default: 0}}}

components:
  sailor: guild.csv

tables:
  worth: {rows: {silk: 6}}
  catch: {rows: {north: {silk: 0}, east: {silk: 1}, south: {silk: 0}}}

choices:
  turn:
    options:
      parade: pay 1 silk, gain 1 + sum(sailor.fame for sailor in my crew) points

patch:
  components.sailor.deckhand.copies: 2
  tables.purse.rows.*: 6
  values.haul: 3

extend:
  phases.setup: [for each player do gain 1 silk]
  components.sailor.lookout.rules: [after turn.load do gain 1 coin]

remove:
  - components.sailor.porter
