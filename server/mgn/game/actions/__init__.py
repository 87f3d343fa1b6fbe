"""What each verb does to the state. After a fault an event still does what it can."""

from mgn.game.actions import flow, permanents, stack, values, zones
from mgn.game.actions.table import ACTIONS

__all__ = ["ACTIONS", "flow", "permanents", "stack", "values", "zones"]
