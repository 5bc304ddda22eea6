import pytest

from race_server.races import ending
from race_server.races.events import CommentatorNamed, Seated
from race_server.races.terms import Origin, Seal
from tests.races.table import Table


def secrets(view):
    shown = {name for name in ("layout", "deal") if name in view}
    assert ("salt" in view) == ("deal" in view) == view["replay"]
    return shown | {"boards" for seat in view["seats"] if "board" in seat}


EVERYTHING = {"layout", "boards", "deal"}


def test_no_card_is_shown_before_the_start():
    table = Table("ann", countdown_s=5).start()
    table.now += 4_999
    for view in (table.view("ann"), table.view(commentator=True)):
        assert not secrets(view)
        assert "you" not in view


def test_a_race_called_off_in_its_countdown_keeps_its_cards():
    table = Table("ann", countdown_s=5).start()
    table.do(ending.call_off(table.race, table.now))
    table.now += 60_000
    assert not secrets(table.view("ann"))


@pytest.mark.parametrize(
    ("boards", "see_boards"),
    [("open", {"watcher", "finished", "resigned", "voice"}), ("hidden", {"finished", "voice"})],
)
def test_who_sees_the_boards_of_a_running_race(boards, see_boards):
    table = Table("playing", "finished", "resigned", boards=boards).start()
    table.store(CommentatorNamed("voice", True), CommentatorNamed("playing", True))
    table.advance("finished")
    table.resign("resigned")
    for player in ("playing", "finished", "resigned", "watcher", "voice"):
        expected = {"layout", "boards"} if player in see_boards else {"layout"}
        assert secrets(table.view(player)) == expected, player
    table.resign("playing")
    table.end_if_over()
    assert secrets(table.view()) == EVERYTHING


def sealed_and_ended(seal, boards):
    table = Table(origin=Origin("any", "X"), seal=seal, boards=boards)
    table.store(Seated(0, "finished"), Seated(1, "resigned"))
    table.join("finished")
    table.join("resigned")
    table.start()
    table.advance("finished")
    table.resign("resigned")
    table.end_if_over()
    return table


def test_a_sealed_round_stays_closed_after_one_of_its_races_ends():
    table = sealed_and_ended(Seal(shared_start=True), "hidden")
    assert secrets(table.view("finished")) == EVERYTHING
    assert secrets(table.view(commentator=True)) == EVERYTHING
    assert secrets(table.view("resigned")) == {"layout"}
    assert secrets(table.view("watcher")) == {"layout"}
    assert secrets(table.view("rival", commentator=True, attempt="playing")) == {"layout"}
    table.do(ending.unseal(table.race))
    assert secrets(table.view()) == EVERYTHING


def test_open_boards_of_a_round_are_for_watchers_but_not_for_those_racing_elsewhere():
    table = sealed_and_ended(Seal(shared_start=True), "open")
    assert secrets(table.view()) == {"layout", "boards"}
    assert secrets(table.view("rival", attempt="playing")) == {"layout"}


def test_a_deal_that_others_may_still_play_shows_nothing_until_its_time():
    table = sealed_and_ended(Seal(until=2_000_000), "open")
    assert not secrets(table.view("watcher"))
    assert secrets(table.view("has played", attempt="over")) == EVERYTHING
    table.now = 2_000_000
    assert secrets(table.view("watcher")) == EVERYTHING
