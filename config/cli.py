"""The `lonefire` command, which manage.py and scripts/run also are: `serve`, unless another is named."""

import os
import sys
from io import TextIOWrapper

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, execute_from_command_line, get_commands
from django.db import Error

HELP = {"-h", "--help", "--version"}
DJANGO_COMMANDS_THAT_NEED_TABLES = {
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dumpdata",
    "loaddata",
    "runserver",
    "shell",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        # Titles and tables are in any script, and under cron or in a pipe the locale may know only ASCII.
        sys.stdout.reconfigure(encoding="utf-8")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in HELP):
        arguments.insert(0, "serve")
    try:
        django.setup()
        run(*arguments)
    except (CommandError, ImproperlyConfigured) as refusal:
        if "--traceback" in arguments:
            raise
        sys.exit(str(refusal).removeprefix("Error: "))
    except (Error, OSError) as error:
        from config.errors import outage

        if "--traceback" in arguments or not outage(error):
            raise
        sys.exit(outage(error))
    except KeyboardInterrupt:
        sys.exit(130)


def run(name: str, *arguments: str) -> None:
    from config import database
    from config.installed import APPS

    wants_help = HELP.intersection([name, *arguments])
    ours = get_commands().get(name) in {*APPS, "config"}
    try:
        if wants_help or name == "serve":
            pass
        elif ours or name in DJANGO_COMMANDS_THAT_NEED_TABLES:
            database.prepare()
        elif name == "migrate":
            database.check()

        if ours and not wants_help:
            # Called so, a wrong argument is a refusal like any other.
            call_command(name, *arguments)
        else:
            execute_from_command_line([sys.argv[0], name, *arguments])
    finally:
        database.disconnect()
