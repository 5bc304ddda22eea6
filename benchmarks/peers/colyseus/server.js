// Colyseus with its default transport and patch rate. It checks and stores nothing.
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const Seat = schema({ n: t.uint16(), move: t.uint32() }, "Seat");
const Race = schema({ seats: t.array(Seat) }, "Race");

class RaceRoom extends Room {
  state = new Race();

  onCreate({ players }) {
    for (let seat = 0; seat < players; seat++) this.state.seats.push(new Seat({ n: 0, move: 0 }));
    this.onMessage("move", (_client, { seat, n, move }) => {
      this.state.seats[seat].n = n;
      this.state.seats[seat].move = move.reduce((packed, part) => packed * 256 + part, 0);
      return n;
    });
  }
}

const server = defineServer({
  rooms: { race: defineRoom(RaceRoom) },
  transport: new WebSocketTransport(),
  greet: false,
});
await server.listen(Number(process.argv[2]), "127.0.0.1");
