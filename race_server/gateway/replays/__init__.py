"""Replays of finished races, and their reviews."""

from race_server.gateway.gateway import Gateway


def install(gateway: Gateway) -> None:
    pass
