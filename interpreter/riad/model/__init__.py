"""What a ruleset declares, resolved: things, stores and hookable sites, and the routines made from them."""

from riad.model.game import Model, Reason, Source, ZonePlace
from riad.model.sites import Hook, Parameter, Site, Traced
from riad.model.things import Kind, Store, Thing

__all__ = ["Hook", "Kind", "Model", "Parameter", "Reason", "Site", "Source", "Store", "Thing", "Traced", "ZonePlace"]
