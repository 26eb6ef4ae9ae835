format: 1
game: catan

scenarios:
  the island has its printed mix, and the robber starts in the desert:
    run: nothing
    expect:
      (count(every hex where yield(it) is resource) for resource in every resource): [4, 3, 4, 4, 3]
      (count(every hex where chit[it] is throw) for throw in every throw): [1, 2, 2, 2, 2, 0, 2, 2, 2, 2, 1]
      top(land[robber]): desert
      chit[robber]: none
      count(deck): 25
      in_supply(ore): 19

  there is a harbour for each resource, and four for any:
    run: for each path in shore do settle(first(path.ends))
    expect:
      (rate(resource) for resource in every resource): [2, 2, 2, 2, 2]
      count(my harbours where it.rate is 3): 4
