format: 1

kinds:
  sailor:
    fields:
      wage: {type: cost, default: 1 coin}
      work: {type: effect, default: nothing}

zones:
  tavern: {of: sailor, ordered: true, visible: nobody}
  quay: {of: sailor, look: {group: quay}}
  crew: {of: sailor, per: player, active: true}

components:
  sailor:
    deckhand: {copies: 3, wage: any 1 of ware, work: gain 1 coin}
    porter: {copies: 2, rules: modify haul add 1 at most 3}
    cook: {wage: 2 coins, work: "pay 1 salt, gain 2 points", rules: modify gain wool add 1}
    smuggler: {rules: [substitute coin for wool in sail, substitute salt for tea]}
    haggler: {wage: 1 coin and 1 salt, rules: modify cost of hire subtract 1 coin}
    captain: {rules: "allow paying 2 coins for sail do once per round"}
    lookout: {rules: "before fishing do gain 1 salt"}
    netter: {rules: "instead of fishing when breeze is north do original, original"}
    taxman: {rules: "after anyone landing when actor is not me do gain 1 coin"}
    taster: {rules: "after gain tea do gain amount points"}
    clerk: {rules: ["after pay wool do gain 1 point", "modify worth multiply by 2"]}
    pilgrim: {wage: nothing, rules: ["modify sail.port keep it.wind is not east", "modify lose coin to 0"]}
