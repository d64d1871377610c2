from .oracle import Oracle
from .table import Effect, Row, Table

__all__ = ["Effect", "Oracle", "Row", "Table"]
