from . import oracle, table

__all__ = ["oracle", "table"]
