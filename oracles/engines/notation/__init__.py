"""Dice notation: `parser` reads an expression into a `tree`, which rolls, and `odds` works out its chances."""
