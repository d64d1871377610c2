from typing import Any

from django.core.files.storage import FileSystemStorage


class Storage(FileSystemStorage):
    def _save(self, name: str, content: Any) -> str:
        """Leaves no part of a file behind when the disk fills."""
        try:
            return super()._save(name, content)  # type: ignore[misc]
        except OSError:
            self.delete(name)
            raise
