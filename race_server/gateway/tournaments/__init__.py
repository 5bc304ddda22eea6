"""The requests, routes and pages of a tournament."""

from race_server.gateway.gateway import Gateway


def install(gateway: Gateway) -> None:
    pass
