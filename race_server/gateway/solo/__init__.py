"""Play now, practice, the daily deal and ghost challenges."""

from race_server.gateway.gateway import Gateway
from race_server.gateway.solo import contests, play_now, practice
from race_server.live.solo.attempts import Attempts
from race_server.live.solo.challenges import Challenges
from race_server.live.solo.daily import Daily
from race_server.live.solo.deals_in_play import DealsInPlay
from race_server.live.solo.rankings import Rankings


def install(gateway: Gateway) -> None:
    node = gateway.node
    attempts = Attempts(node)
    rankings = Rankings(node, attempts)
    daily = Daily(node, attempts, rankings)
    play_now.install(gateway)
    practice.install(gateway, DealsInPlay(node, daily))
    contests.install(gateway, attempts, daily, Challenges(node, attempts, rankings))
