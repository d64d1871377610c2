"""Importing a module registers its commands."""

from . import battles, combat, figures, forces, orders, reacting, recovery

__all__ = ["battles", "combat", "figures", "forces", "orders", "reacting", "recovery"]
