from fractions import Fraction


def percent(chance: Fraction) -> str:
    """A chance as "85%" or "65.6%". Only the impossible reads 0%, and only the certain 100%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1000 and chance < 1:
        return ">99.9%"
    return f"{tenths / 10:g}%"
