"""What a socket has been told, folded as a client would fold it."""

from tests.support.waiting import until


def pushes(socket, kind, race):
    return [frame for frame in socket.frames if frame["t"] == kind and frame["race"] == race]


def chat(socket, race):
    state = {"channel": None, "messages": [], "muted": []}
    for push in pushes(socket, "chat", race):
        earlier = [] if push["reset"] else state["messages"]
        state |= {**push, "messages": earlier + push["messages"]}
    return state


async def reads(socket, race, *texts, channel="open"):
    """Wait until the socket's chat is exactly this."""

    def has_them():
        state = chat(socket, race)
        return (state["channel"], *(m["text"] for m in state["messages"])) == (channel, *texts)

    await until(has_them)


def figures(socket, race, seat):
    """Fewest moves left, by `n`."""
    known = {}
    for push in pushes(socket, "analysis", race):
        if push["reset"]:
            known = {}
        known |= {n: left for owner, n, _, left in push["points"] if owner == seat}
    return known


async def tournament_heats(organiser, entrants, **settings):
    """Start a round of two-seat heats on one deal. Gives its code and each entrant's race."""
    settings = {"format": "field", "heat_size": 2, "rounds": 1, "countdown_s": 0, **settings}
    created = await organiser.ok("create_tournament", name="Cup", **settings)
    tournament = created["tournament"]
    for entrant in entrants:
        await entrant.ok("enter", tournament=tournament)
    await organiser.ok("start_tournament", tournament=tournament)
    races = [(await entrant.push("assigned"))["race"] for entrant in entrants]
    for entrant, race in zip(entrants, races, strict=True):
        await entrant.ok("join", race=race)
    for entrant, race in zip(entrants, races, strict=True):
        await entrant.view(race, phase="running")
    return tournament, races
