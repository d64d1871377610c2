"""Dice notation: `parser` reads an expression into a `tree`, which rolls; `odds` gives its chances."""
