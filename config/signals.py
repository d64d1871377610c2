"""Moments of start-up that an app may act on."""

from django.dispatch import Signal

# A database that is already in use is about to be migrated. No other process is starting meanwhile.
before_migrate = Signal()

# `serve` is about to take its first request. It is sent in the serving process, so a receiver with long work
# can leave that to a daemon thread.
server_starting = Signal()
