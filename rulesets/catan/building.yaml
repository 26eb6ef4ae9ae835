# Roads, settlements and cities, and the longest road.
format: 1

state:
  road: {type: player, per: path}
  settler: {type: player, per: corner}
  size: {about: 1 for a settlement and 2 for a city., type: number, per: corner, look: {shape: [house, castle]}}
  harbours: {type: list of harbour, per: player}
  sites: {about: Where the player could settle., type: list of corner, per: player, look: {hidden: true}}
  road_length: {type: number, per: player}
  longest_road: player

values:
  road_price: 1 lumber and 1 brick
  settlement_price: 1 lumber and 1 brick and 1 wool and 1 grain
  city_price: 2 grain and 3 ore
  most_roads: 15
  most_settlements: 5
  most_cities: 4
  shortest_long_road: 5
  points_for_longest_road: 2

  roads: every path where road[it] is me
  settlements: every corner where settler[it] is me and size[it] is 1
  cities: every corner where settler[it] is me and size[it] is 2
  has_room(corner): size[corner] is 0 and all(size[next] is 0 for next in corner.neighbours)
  has_my_road(corner): any(road[path] is me for path in corner.edges)
  is_open_to_me(corner): settler[corner] is me or (settler[corner] is none and has_my_road(corner))

procedures:
  found(collects as flag): |
    choose corner where has_room(it) asking "Where do you found a settlement?"
    settle(corner)
    if collects then for each hex in corner.cells where yield(it) is not none do gain 1 yield(hex)
    choose path from corner.edges asking "Where does its road lie?"
    pave(path)

  pave(path): |
    set road[path] to me
    add path.ends where has_room(it) and it not in my sites to my sites
    measure_road
    award_longest_road

  settle(corner): |
    set settler[corner] to me
    add flatten(dock[path] for path in corner.edges) to my harbours
    grow(corner)
    for each player do subtract [corner] + corner.neighbours from my sites
    for each player in rivals where it.has_my_road(corner) do measure_road
    award_longest_road

  grow(corner): |
    add 1 to size[corner]
    gain 1 point for "settlements and cities"
    for each hex in corner.cells do note_harvest(hex)

  measure_road: |
    set my road_length to count(longest_trail(my roads, every corner where size[it] > 0 and settler[it] is not me))

  award_longest_road:
    about: Its holder keeps it on a tie. If others tie for it, nobody has it.
    do: |
      let leaders = players where it.road_length >= shortest_long_road with highest it.road_length
      if longest_road not in leaders
        if longest_road is not none then as longest_road do lose points_for_longest_road points for "longest road"
        set longest_road to (if count(leaders) is 1 then first(leaders) else none)
        if longest_road is not none then as longest_road do gain points_for_longest_road points for "longest road"

actions:
  build_road: pay road_price, lay_road

  lay_road:
    phrase: lay a road free
    do: |
      require count(my roads) < most_roads because "all your roads are built"
      choose path where road[it] is none and any(is_open_to_me(end) for end in it.ends) asking "Where does the road lie?"
      pave(path)

  build_settlement: |
    pay settlement_price
    require count(my settlements) < most_settlements because "all your settlements are built"
    choose corner from my sites asking "Where do you settle?"
    settle(corner)

  build_city: |
    pay city_price
    require count(my cities) < most_cities because "all your cities are built"
    choose corner from my settlements asking "Which settlement becomes a city?"
    grow(corner)

invariants:
  settlements_keep_their_distance: all(size[next] is 0 for corner in my settlements + my cities for next in corner.neighbours)
