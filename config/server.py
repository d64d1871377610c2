"""Runs granian: a small supervising process, and one worker with a few threads."""

import gc
import multiprocessing
import os
import signal
import socket
import threading
import time
from functools import partial

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from config import addresses, signals

GRACE_SECONDS = 5


def run(address: str, port: int, *, hosts: list[str], greeting: str) -> None:
    server = Granian(
        settings.WSGI_APPLICATION,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=settings.SERVER_THREADS,
        blocking_threads_idle_timeout=600,
        workers_kill_timeout=GRACE_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {}},
    )
    if hasattr(signal, "SIGHUP"):
        # granian takes a hang-up for "reload", and so would outlive its terminal even without nohup.
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    # What the collector leaves alone stays shared between the two processes.
    gc.collect()
    gc.freeze()
    loader = partial(_start_worker, (addresses.local(address), port), hosts, greeting)
    server.serve(target_loader=loader, wrap_loader=False)


def _start_worker(address: tuple[str, int], hosts: list[str], greeting: str) -> WSGIHandler:
    # Imported here because on macOS and Windows the worker is a new interpreter, where Django is not set up.
    from django.db import connection
    from django.urls import get_resolver

    from config.wsgi import application

    settings.ALLOWED_HOSTS += hosts
    if connection.vendor == "postgresql":
        from psycopg_pool.base import AttemptWithBackoff

        # When Postgres restarts, the pool sleeps 1, 2, 4… seconds between finding each connection dead.
        AttemptWithBackoff.INITIAL_DELAY = 0.01
    get_resolver().check()  # Imports every view now, so that the first player does not wait for it.
    signals.server_starting.send(sender=None)
    connection.close()
    threading.Thread(target=_greet, args=(address, greeting), daemon=True).start()
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    return application


def _greet(address: tuple[str, int], greeting: str) -> None:
    for _ in range(500):
        try:
            socket.create_connection(address, timeout=1).close()
        except OSError:
            time.sleep(0.02)
        else:
            print(greeting, flush=True)
            return


def _stop_with_supervisor() -> None:
    """A supervisor that is killed outright cannot stop its worker, which would keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
