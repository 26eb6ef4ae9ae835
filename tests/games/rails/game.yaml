# Routes: claim tracks with coal, join the cities of a ticket, and build the longest line.
format: 1
game: rails
players: 2

kinds:
  fuel: {counted: true}
  city: {board: map}
  track: {board: {edges: city}, fields: {ends: list of city, length: number}}
  ticket: {fields: {start: city, goal: city}}

components:
  fuel: [coal]
  city: [ash, birch, cedar, elm, fir]
  track:
    ash_birch: {ends: [ash, birch], length: 1}
    birch_cedar: {ends: [birch, cedar], length: 2}
    ash_cedar: {ends: [ash, cedar], length: 4}
    cedar_elm: {ends: [cedar, elm], length: 1}
    second_cedar_elm: {ends: [cedar, elm], length: 1}
    elm_fir: {ends: [elm, fir], length: 3}
    birch_fir: {ends: [birch, fir], length: 2}
  ticket:
    north: {start: ash, goal: elm}
    south: {start: cedar, goal: fir}

zones:
  box: {of: ticket, visible: nobody, ordered: true}
  hand: {of: ticket, per: player, visible: owner}

state:
  owner: {type: player, per: track}

values:
  tracks: every track where owner[it] is me
  line: sum(it.length for it in longest_trail(tracks))
  worth(ticket): sum(it.length for it in shortest_path(ticket.start, ticket.goal, every track))

phases:
  setup: |
    move every ticket to box, shuffle box
    for each player do deal 1 from box to my hand
  play: |
    while any(owner[it] is none for it in every track) do for each player do turn
    for each player do for each ticket in my hand
      reveal ticket
      if ticket.goal in reach(ticket.start, tracks) then gain worth(ticket) points for "tickets"
    for each player in players with highest it.line do gain 3 points for "the longest line"

choices:
  turn:
    options:
      mine: gain 2 coal
      claim: choose track where owner[it] is none, pay track.length coal, set owner[track] to me
