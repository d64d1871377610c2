"""Lonefire's own JSON. `layout` derives it from the models, and every import is saved from its records."""
