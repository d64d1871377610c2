from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.template.defaultfilters import filesizeformat

from campaigns.backup.writing import write_backup


class Command(BaseCommand):
    help = "Writes every account, campaign, table, share and picture to one file. Play can go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A zip file. One that exists is replaced.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        path, database = file.resolve(), Path(connection.settings_dict["NAME"]).resolve()
        if path.exists() and not path.is_file():
            raise CommandError(f"{file} is not a file. Name one, such as lonefire-backup.zip.")
        if path.parent == settings.DATA_DIR.resolve() and path.name.startswith((database.name, "secret_key")):
            raise CommandError(f"{file} is one of Lonefire's own files. Choose another name.")
        try:
            write_backup(path)
        except OSError as fault:
            raise CommandError(f"Cannot write {file}: {fault.strerror}.") from fault
        self.stdout.write(f"Backed up everything to {file} ({filesizeformat(path.stat().st_size)}).")
