format: 1
module: stuck_triple_no-tithe-left
game: marrakesh
about: Three scrolls each exempt one resource from a tithe. Whoever holds all three has none left to name.
values:
  tithed: {type: list of resource, is: every resource}
extend:
  procedures.provide: [pay_tithe]
procedures:
  pay_tithe: |
    choose resource from tithed asking "Which resource is tithed?"
    lose 1 resource
patch:
  components.scroll.13.rules: modify tithed subtract [water]
  components.scroll.24.rules: modify tithed subtract [dinar]
  components.scroll.49.rules: modify tithed subtract [date]
