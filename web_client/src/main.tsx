import { render } from "preact";
import { App } from "./app/App";
import { startRouter } from "./app/router";
import { applySettings } from "./app/settings";
import { unlockSound } from "./app/sound";
import { reloadWhenUpgraded } from "./app/upgrade";
import { connect } from "./net/connection";
import { acceptHandover, me } from "./net/identity";

acceptHandover();
applySettings();
startRouter();
unlockSound();
reloadWhenUpgraded();
if (me.peek()) connect();
render(<App />, document.getElementById("app") as HTMLElement);
