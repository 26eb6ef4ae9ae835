from riad.diagnostics import Code

UNFAIR_HEAD = Code("unfair-head", "Whether an action can be done depends on chance, a secret or another player.")
MAY_GET_STUCK = Code("may-get-stuck", "A procedure has the player choose, and then takes a step that can fail.")
NO_PLAYER = Code("no-player", "A step needs an acting player where there is none.")
NOT_SIMULTANEOUS = Code("not-simultaneous", "Steps taken `at once` touch something that isn't the player's own.")
SECRET_OFFER = Code("secret-offer", "What a player is offered depends on a secret that they can't know.", "warning")
LEAKY_SECRET = Code("leaky-secret", "A secret is kept in a form that a redeal for a bot leaves as it is.", "warning")
