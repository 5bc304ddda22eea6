"""Finding live races, analysis, overlays and chat."""

from race_server.gateway.gateway import Gateway
from race_server.gateway.watching import chat, crowd, listing, moves_left, overlay
from race_server.live.watching.crowds import Crowds


def install(gateway: Gateway) -> None:
    crowds = Crowds(gateway.node.store, gateway.node.id)
    crowd.install(gateway, crowds)
    listing.install(gateway, crowds)
    moves_left.install(gateway)
    chat.install(gateway)
    overlay.install(gateway)
