/** One chunk: small files compress badly. */

export { HomeCard } from "./HomeCard";
export { LivePage } from "./LivePage";
export { Overlay } from "./Overlay";
export { Side } from "./Side";
export { Tv } from "./Tv";
export { Wall } from "./Wall";
export { WallPage } from "./WallPage";
