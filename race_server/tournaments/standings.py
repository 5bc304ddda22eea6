"""The standings, worked out afresh from the results."""

from dataclasses import dataclass

from race_server.tournaments.formats.catalog import format_of
from race_server.tournaments.formats.format import Card
from race_server.tournaments.results import shared_places
from race_server.tournaments.state import Tournament


@dataclass(frozen=True, slots=True)
class Standing:
    place: int | None
    card: Card


def standings(tournament: Tournament) -> list[Standing]:
    """Best first, with equals by seed. The disqualified come last and have no place."""
    if tournament.started_at is None:
        return [Standing(None, Card(each)) for each in tournament.entrants.values() if each.active]
    cards = sorted(format_of(tournament).cards(tournament), key=lambda card: card.merit)
    ranked = [card for card in cards if card.entrant.status != "disqualified"]
    places = shared_places([card.merit for card in ranked])
    return [Standing(place, card) for place, card in zip(places, ranked, strict=True)] + [
        Standing(None, card) for card in cards if card.entrant.status == "disqualified"
    ]
