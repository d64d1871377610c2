from . import entries, scenes

__all__ = ["entries", "scenes"]
