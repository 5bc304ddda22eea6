import type { Feature } from "../../app/feature";

export const replays: Feature = {};
