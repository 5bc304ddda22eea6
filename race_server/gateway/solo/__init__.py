"""The daily deal, ghost challenges and practice."""

from race_server.gateway.gateway import Gateway


def install(gateway: Gateway) -> None:
    pass
