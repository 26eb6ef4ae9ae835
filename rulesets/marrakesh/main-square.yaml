# The main square: entertainers on a ring of spaces, around a turning disc of spectators.
format: 1

kinds:
  space:
    fields:
      bonus(times as number): {type: effect, phrase: "take the bonus of {space} {times} time(s)"}
  section:
    about: A section of the audience disc, in clockwise order.
    caption: seats {spectators}
    fields:
      spectators: number

components:
  space:
    goods_space:
      title: 1 goods keshi
      bonus: deploy_alike(times, goods)
      reading: Several goods are all of one colour.
    date_space: {title: 1 date, bonus: gain times dates}
    dinar_space: {title: 1 dinar, bonus: gain times dinars}
    points_space: {title: 2 points, bonus: gain (2 * times) points for "main square"}
    water_space: {title: 1 water, bonus: gain times water}
    mosque_space:
      title: 1 mosque step
      bonus: climb(mosque, times)
      reading: Several steps are one move, here and on the next two spaces.
    palace_space:
      title: 1 palace step
      bonus: climb(palace, times)
    river_space: {title: 1 river step, bonus: sail(times)}

  section:
    1: {spectators: 3}
    2: {spectators: 1}
    3: {spectators: 2}
    4: {spectators: 2}
    5: {spectators: 1}
    6: {spectators: 3}
    7: {spectators: 1}
    8: {spectators: 2}

assumed:
  components.section.*.spectators: The order around the disc is fitted to the rulebook's examples.

state:
  entertainers:
    type: list of space
    per: player
    look: {show: ring, note: audience, shape: hexagon, colour: pink}
    phrase: the spaces of your entertainers
  disc:
    type: section
    per: player
    start: first(every section)
    title: Audience disc
    about: The section that faces the first space.
    look: {hidden: true}

values:
  square:
    phrase: the spaces of the main square
    about: The spaces, clockwise.
    type: list of space
    is: [goods_space, date_space, dinar_space, points_space, water_space, mosque_space, palace_space, river_space]
    assumed: The order around the square is fitted to the rulebook's examples.
  facing(space):
    phrase: the section of your disc that faces {space}
    is: step(my disc, every section, position(space, square) - 1)
  audience(space): {is: facing(space).spectators, phrase: "the number of spectators that {space} faces"}
  spaces_facing(spectators as number):
    phrase: the main-square spaces that face {spectators} printed spectator(s)
    is: square where facing(it).spectators is spectators
  neighbours(space):
    phrase: the two spaces beside {space}
    is: "[previous(space, square), next(space, square)]"

procedures:
  set_disc:
    phrase: set your audience disc
    do: |
      choose section asking "Turn your audience disc. Which section faces {first(square)}?"
      set my disc to section

  turn_disc:
    phrase: turn your audience disc one section on
    do: set my disc to previous(my disc, every section)

  performance:
    phrase: perform in the main square
    do: |
      turn_disc
      try
        let crowds = audience(space) for space in my entertainers
        choose space from my entertainers asking "Which entertainer performs? In order, they face {crowds} spectators"
        entertain(space, audience(space))

  entertain(space, times as number):
    phrase: take the bonus of your performer on {space}
    do: space.bonus(times)

  applaud(spaces as list of space):
    phrase: take the bonus of the {spaces:id}, once per spectator
    about: Each of these spaces gives its bonus once per spectator, entertainer or not.
    reading: Several spaces give their bonuses clockwise.
    do: for each space in square where it in spaces do space.bonus(audience(space))

  welcome_entertainer:
    phrase: put the entertainer on a free space, and take its bonus once
    do: |
      choose space from square - my entertainers asking "On which space does the entertainer stand?"
      seat_entertainer(space)

  seat_entertainer(space):
    phrase: put an entertainer on {space}
    do: |
      add [space] to my entertainers
      space.bonus(1)

  dismiss_entertainer:
    phrase: take one of your entertainers away
    do: |
      choose space from my entertainers asking "Which entertainer leaves?"
      subtract [space] from my entertainers
