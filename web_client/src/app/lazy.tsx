import { signal } from "@preact/signals";
import type { ComponentType, FunctionComponent } from "preact";
import { Button } from "../ui/Button";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): FunctionComponent<Props> {
  const loaded = signal<ComponentType<Props> | "failed" | null>(null);
  let asked = false;
  return (props) => {
    if (!asked) {
      asked = true;
      load().then(
        (module) => (loaded.value = module.default),
        () => (loaded.value = "failed"),
      );
    }
    const Loaded = loaded.value;
    if (Loaded !== "failed") return Loaded && <Loaded {...props} />;
    return (
      <p class="notice row" role="alert">
        This part of the page did not load.
        <Button small onClick={() => location.reload()}>
          Reload
        </Button>
      </p>
    );
  };
}
