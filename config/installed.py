"""Lonefire's own apps, highest layer first."""

APPS = [
    "campaigns.tables",
    "campaigns.scenes",
    "campaigns.accounts",
    "campaigns",
    "oracles",
]
