import type { Feature } from "../../app/feature";
import { lazy } from "../../app/lazy";
import { listenForNews } from "./news";

const Side = lazy(() => import("./Side"));
const Overlay = lazy(() => import("./Overlay"));

listenForNews();

export const watching: Feature = {
  nav: [{ href: "/watch", label: "Watch", icon: "eye" }],
  routes: [
    { path: "/watch", Page: lazy(() => import("./LivePage")) },
    { path: "/tv", Page: lazy(() => import("./Tv")), frame: "bare" },
    { path: "/r/:code/wall", Page: lazy(() => import("./WallPage")), frame: "bare" },
    { path: "/overlay/r/:race", Page: Overlay, frame: "overlay" },
    { path: "/overlay/t/:tournament", Page: Overlay, frame: "overlay" },
  ],
  HomeCards: lazy(() => import("./HomeCard")),
  Wall: lazy(() => import("./Wall")),
  RaceSide: (props) => (props.race.options.practice ? null : <Side {...props} />),
};
