"""The product's own settings, with the floor's route in front of its routes."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.floor"
