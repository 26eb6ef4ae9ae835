format: 1
module: lighthouse
game: harbour
about: Has parts that apply only with the guild.
conflicts: {fog: Nobody would see it.}

options:
  beam: {default: 1, min: 0, max: 3}

components:
  sailor:
    keeper: {work: gain beam points}
    envoy: {work: gain 1 silk, only_with: guild}

rules:
  guiding: instead of landing when port is port.far do original(port.8)

with:
  guild:
    patch:
      values.haul: 1
