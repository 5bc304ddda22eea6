"""Profiles, ratings and leaderboards."""

from race_server.gateway.gateway import Gateway


def install(gateway: Gateway) -> None:
    pass
