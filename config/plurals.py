def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 table" or "1,200 tables"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
