import type { Feature } from "../../app/feature";

export const watching: Feature = {};
