from dataclasses import replace

from benchmarks.stubborn import Audit, Racer, race
from race_server.games.actions import Action
from race_server.store.opening import open_store


async def test_the_audit_notices_a_lost_move_a_doubled_one_and_a_disputed_result(server):
    racers = [Racer(number, [server.port], pause_s=0) for number in range(2)]
    played = await race(racers, lambda laps: laps < 2)
    for racer in racers:
        racer.hang_up()
    first, second = played.acknowledged[0], played.acknowledged[1]
    view = played.last_views[0]
    store = await open_store(data_dir=server.data, beside_server=True)

    async def audit(**changes):
        found = Audit()
        await found.add(store, replace(played, **changes))
        return found

    try:
        assert await audit() == Audit(moves=96)
        assert await audit(acknowledged={0: [*first, Action("undo")], 1: second}) == Audit(
            97, lost=1
        )
        assert await audit(acknowledged={0: first, 1: second[1:]}) == Audit(95, doubled=1)
        other_view = {**view, "seats": [{**seat, "place": 9} for seat in view["seats"]]}
        assert await audit(last_views=[view, other_view]) == Audit(96, disputed=1)
    finally:
        await store.close()
