import type { ComponentType } from "preact";
import type { Feature } from "../../app/feature";
import { lazy } from "../../app/lazy";
import { listenForNews } from "./news";

function part<Props extends object>(
  pick: (parts: typeof import("./parts")) => ComponentType<Props>,
) {
  return lazy(async () => ({ default: pick(await import("./parts")) }));
}

const Overlay = part((parts) => parts.Overlay);

listenForNews();

export const watching: Feature = {
  nav: [{ href: "/watch", label: "Watch", icon: "eye" }],
  routes: [
    { path: "/watch", Page: part((parts) => parts.LivePage) },
    { path: "/tv", Page: part((parts) => parts.Tv), frame: "bare" },
    { path: "/r/:code/wall", Page: part((parts) => parts.WallPage), frame: "bare" },
    { path: "/overlay/r/:race", Page: Overlay, frame: "overlay" },
    { path: "/overlay/t/:tournament", Page: Overlay, frame: "overlay" },
  ],
  HomeCards: part((parts) => parts.HomeCard),
  Wall: part((parts) => parts.Wall),
  RaceSide: part((parts) => parts.Side),
};
