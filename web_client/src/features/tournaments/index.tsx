import type { Feature } from "../../app/feature";

export const tournaments: Feature = {};
