import type { Feature } from "../../app/feature";

export const solo: Feature = {};
