import type { ComponentType } from "preact";
import { profiles } from "../features/profiles";
import { replays } from "../features/replays";
import { solo } from "../features/solo";
import { tournaments } from "../features/tournaments";
import { watching } from "../features/watching";
import type { Feature, SlotProps } from "./feature";

/** What the features offer under one key. Features import the core too, so ask only when rendering. */
export function offered<Key extends keyof Feature>(key: Key): NonNullable<Feature[Key]>[] {
  const features = [solo, watching, tournaments, replays, profiles];
  return features.map((feature) => feature[key]).filter((part) => part != null);
}

export function Slot<Name extends keyof SlotProps>(props: { name: Name } & SlotProps[Name]) {
  const parts = offered(props.name) as ComponentType<object>[];
  return (
    <>
      {parts.map((Part) => (
        <Part key={Part} {...props} />
      ))}
    </>
  );
}
