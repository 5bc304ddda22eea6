"""Finding live races, analysis, overlays and chat."""

from race_server.gateway.gateway import Gateway


def install(gateway: Gateway) -> None:
    pass
