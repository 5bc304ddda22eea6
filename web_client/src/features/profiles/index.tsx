import type { Feature } from "../../app/feature";

export const profiles: Feature = {};
