from . import table

__all__ = ["table"]
