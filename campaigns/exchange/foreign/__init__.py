"""Readers of other tools' files, as pure Python. Each gives a `Draft`."""
