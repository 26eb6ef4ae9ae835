format: 1
module: trade
game: catan
version: 1.0
title: Trade between players
about: In your turn, lay cards on the table and ask for others. The first player who accepts makes the trade.

zones:
  on_offer: {of: resource_token}

values:
  most_offers: {is: 2, reading: Players haggle freely. Here a turn has a few offers and no counter-offers.}
  most_cards_traded: {is: 2, reading: Each side of a trade is one or two cards.}

actions:
  make_offer: |
    limit most_offers per turn
    choose up to most_cards_traded goods from my hand asking "What do you offer?"
    require goods is not empty because "nothing may be given away or asked for free"
    move goods to on_offer
    let others = every resource - (token.resource for token in on_offer)
    choose up to most_cards_traded wishes from others with repeats asking "What do you ask for it?"
    require wishes is not empty because "nothing may be given away or asked for free"
    hear_offer(me, sum(1 wish for wish in wishes))

procedures:
  hear_offer(seller as player, price as cost): |
    say "{seller} offers {on_offer} for {price}"
    for each player in rivals where it.hand is not empty
      may "accept"
        pay price to seller
        move on_offer to my hand
        end loop
    move on_offer to seller.hand

rules:
  trading: offer trade "Offer the others a trade" in next_move do make_offer
