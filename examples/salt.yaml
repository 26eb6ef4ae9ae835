format: 1
module: salt
game: marrakesh
title: Salt
about: A fourth resource. Caravans bring it from the Sahara, and it is sold in the souk.

# As a resource, salt is given at the start, can be any "resource of choice", is lost with unpaid provisions and
# counts among the leftovers. `riad diff salt.yaml` lists the rules that now take it in.
components:
  resource:
    salt: {look: {colour: silver, shape: square}}
  provision:
    13: {needs: 2 salt, penalty: 3}
    14: {needs: 1 salt and 1 water, penalty: 3}
  scroll:
    salt_cellar: {tier: grey, title: 2 salt, effect: gain 2 salt}
    salt_money: {tier: yellow, title: Salt pays for gates, rules: substitute salt for dinar in buy_gate}
  oasis:
    salt_pan: {title: 3 + 1 per salt returned, score: 3, consumes: salt}

values:
  salt_load: {is: my brown / 2 rounded up, phrase: "half the number of your caravans, rounded up"}
  salt_price: 1 dinar and 1 point

actions:
  load_salt: |
    require salt_load > 0 because "you have no caravan"
    once per turn
    gain salt_load salt
  sell_salt: pay 1 salt, gain salt_price for "salt"

choices:
  # The menus of the Sahara action and of the souk action.
  claim:
    options:
      load: {title: Load 1 salt for every 2 caravans, do: load_salt}
  trade:
    options:
      sell:
        title: Sell salt
        do: sell_salt, may repeat "sell more" sell_salt
