import pytest

from race_server.races import seating
from race_server.races.seating import Caller, Claim
from race_server.wire.errors import Refusal
from tests.races.table import Table


@pytest.mark.parametrize("hold", [None, "hold"])
def test_a_slow_join_does_not_take_the_seat_from_a_later_one(hold):
    table = Table("ann")
    slow = Claim(table.now + 1, "fresh", hold)
    table.now += 500
    table.do(
        seating.join(table.race, Caller("ann", "new"), Claim(table.now, "x", "hold"), table.now)
    )
    with pytest.raises(Refusal, match="somewhere else"):
        seating.join(table.race, Caller("ann", "dead"), slow, table.now)


def test_a_rematch_makes_room_for_all_who_ask():
    table = Table("ann", seats=1)
    with pytest.raises(Refusal, match="seats are taken"):
        table.join("bo")
    table.do(
        seating.join(table.race, table.caller("bo"), Claim(table.now, "h", grow=True), table.now)
    )
    assert (table.column("player"), table.race.options.seats) == (["ann", "bo"], 2)
