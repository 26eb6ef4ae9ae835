format: 1
module: second-hand
game: marrakesh
version: 1.0
title: The second-hand shop
about: Sell your scrolls and oases to the other players.

kinds:
  price_tag:
    about: Each player has one of each.
    caption: "{price}"
    fields:
      price: cost
      for_oasis: {type: flag, default: false}

components:
  price_tag:
    1: {price: 2 dinars and 1 point, assumed: {price: Printed only on the tag.}}
    2: {price: 3 dinars and 2 points}
    3: {price: 2 dates and 2 water and 3 points, assumed: {price: Printed only on the tag.}}
    4: {price: 1 dinar and 1 date and 1 water and 5 points, assumed: {price: Printed only on the tag.}}
    5: {price: 2 dinars and 2 water and 4 points, for_oasis: true, assumed: {price: Printed only on the tag.}}

  oasis:
    39: {title: 2 per used marker, score: 2 * (used_scroll_count + used_oasis_count)}
    40:
      title: 5 per used scroll paired with a used oasis
      score: 5 * min(used_scroll_count, used_oasis_count)

zones:
  scrolls_for_sale:
    of: scroll
    reading: A tile on offer does nothing for its seller and doesn't count as theirs.
  oases_for_sale: {of: oasis}
  clearance: {of: scroll}

state:
  free_tags: {type: list of price_tag, per: player, start: every price_tag, look: {hidden: true}}
  scroll_tag: {type: price_tag, per: scroll, title: Prices of scrolls}
  scroll_seller: {type: player, per: scroll, title: Sellers of scrolls}
  oasis_tag: {type: price_tag, per: oasis, title: Prices of oases}
  oasis_seller: {type: player, per: oasis, title: Sellers of oases}
  marked_scrolls: {type: list of scroll, title: Scrolls marked as used, reading: The used markers never run out.}
  marked_oases: {type: list of oasis, title: Oases marked as used}

values:
  shelves_per_tier: {is: 2, assumed: Printed only on the shop.}
  oasis_shelves: 2
  clearance_price: 1 dinar and 1 point
  has_shelf(scroll):
    phrase: the shop has room for {scroll}
    is: count(scrolls_for_sale where it.tier is scroll.tier) < shelves_per_tier
  used_scroll_count:
    phrase: the number of your scrolls with a used marker
    is: count(my scrolls where it in marked_scrolls)
  used_oasis_count:
    phrase: the number of your oases with a used marker
    is: count(my oases where it in marked_oases)

rules:
  clear_grey_scrolls: |
    after season_end do for each scroll in scrolls_for_sale where it.tier is grey
      untag_scroll(scroll)
      move scroll to clearance

procedures:
  untag_scroll(scroll):
    phrase: give the price tag of {scroll} back
    do: |
      as scroll_seller[scroll] do add [scroll_tag[scroll]] to my free_tags
      set scroll_tag[scroll] to none
      set scroll_seller[scroll] to none

  untag_oasis(oasis):
    phrase: give the price tag of {oasis} back
    do: |
      as oasis_seller[oasis] do add [oasis_tag[oasis]] to my free_tags
      set oasis_tag[oasis] to none
      set oasis_seller[oasis] to none

choices:
  next_move:
    options:
      sell:
        title: Offer a tile in the second-hand shop
        when: souk in my assistants
        do: once per turn, shop_offer
      shop:
        title: Buy in the second-hand shop
        when: souk in my assistants
        do: once per turn, shop_purchase

  shop_offer:
    phrase: offer a tile in the shop
    ask: What do you offer?
    options:
      scroll: {title: A scroll, do: offer_scroll}
      oasis: {title: A claimed oasis, do: offer_oasis}

  shop_purchase:
    phrase: buy in the shop
    ask: What do you buy?
    reading: The seller gets what the buyer really paid, substitutes included.
    options:
      scroll: {title: Another player's scroll, do: buy_used_scroll}
      oasis: {title: Another player's oasis, do: buy_used_oasis}
      clearance: {title: A scroll from clearance, do: buy_from_clearance}

actions:
  offer_scroll:
    phrase: offer a scroll for sale
    do: |
      choose scroll from my scrolls where it not in marked_scrolls and has_shelf(it) asking "Offer which scroll?"
      choose tag from my free_tags where not it.for_oasis asking "At which price?"
      subtract [tag] from my free_tags
      set scroll_tag[scroll] to tag
      set scroll_seller[scroll] to me
      move scroll to scrolls_for_sale
      say "{me} asks {tag.price}"

  offer_oasis:
    phrase: offer an oasis for sale
    reading: The oasis frees its slot as soon as it is offered. Its caravan still can't be returned.
    do: |
      require count(oases_for_sale) < oasis_shelves because "the oasis shelves are full"
      choose oasis from my oases where it not in marked_oases asking "Offer which oasis?"
      choose tag from my free_tags where it.for_oasis asking "At which price?"
      subtract [tag] from my free_tags
      set oasis_tag[oasis] to tag
      set oasis_seller[oasis] to me
      move oasis to oases_for_sale
      say "{me} asks {tag.price}"
      for each slot where my track[it] is oasis do set my track[slot] to none

  buy_used_scroll:
    phrase: buy another player's scroll
    reading: The scholar stays free for the madrasa. An instant scroll acts again, for its buyer.
    do: |
      require my grey >= 1 because "a scroll needs a scholar"
      choose scroll from scrolls_for_sale where scroll_seller[it] is not me asking "Buy which scroll?"
      pay scroll_tag[scroll].price to scroll_seller[scroll]
      untag_scroll(scroll)
      add [scroll] to marked_scrolls
      take_scroll(scroll)

  buy_used_oasis:
    phrase: buy another player's oasis
    reading: It goes on the track like a claimed oasis, or beside a full track.
    do: |
      choose oasis from oases_for_sale where oasis_seller[it] is not me asking "Buy which oasis?"
      pay oasis_tag[oasis].price to oasis_seller[oasis]
      untag_oasis(oasis)
      add [oasis] to marked_oases
      take_oasis(oasis)

  buy_from_clearance:
    phrase: buy a scroll from clearance
    reading: This is the turn's one purchase. It needs a scholar too, and marks the scroll.
    do: |
      require my grey >= 1 because "a scroll needs a scholar"
      choose scroll from clearance asking "Buy which scroll?"
      pay clearance_price
      add [scroll] to marked_scrolls
      take_scroll(scroll)

invariants:
  tags_conserved: |
    count(my free_tags) + count(scrolls_for_sale where scroll_seller[it] is me)
    + count(oases_for_sale where oasis_seller[it] is me) is count(every price_tag)
