from race_server.players.career import RIVALS, Career, Rivalry


def test_a_race_scores_against_each_rival():
    career = Career()
    career.meet(2, {"ahead": 1, "level": 2, "behind": 4}, at=7)
    assert career.rivals == {
        "ahead": Rivalry(0, 1, 0, 7),
        "level": Rivalry(0, 0, 1, 7),
        "behind": Rivalry(1, 0, 0, 7),
    }


def test_crowds_of_strangers_push_out_neither_an_old_rival_nor_a_new_one():
    career = Career()
    for at in range(3):
        career.meet(1, {"old": 2}, at)
    for at in range(3, 20):
        career.meet(1, {f"stranger {at} {n}": 2 for n in range(63)}, at)
    career.meet(1, {"new": 2}, 20)
    assert len(career.rivals) <= 2 * RIVALS
    assert career.closest_rivals(2) == ["old", "new"]
