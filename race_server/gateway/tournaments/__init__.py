"""The requests, pushes, routes and pages of tournaments."""

from race_server.gateway.gateway import Gateway
from race_server.gateway.tournaments import entering, organising, roll, routes, rulings
from race_server.gateway.tournaments.office import Office
from race_server.live.tournaments.tournaments import Tournaments


def install(gateway: Gateway) -> None:
    office = Office(gateway, Tournaments(gateway.node))
    for part in (entering, roll, organising, rulings, routes):
        part.install(office)
