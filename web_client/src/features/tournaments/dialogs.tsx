import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Dialog } from "../../ui/Dialog";

/** The tournament page's one dialog. It outlives the row or the race that opened it. */
export const dialog = signal<ComponentChildren>(null);

export function closeDialog(): void {
  dialog.value = null;
}

export function openDialog(title: string, body: ComponentChildren, wide = false): void {
  dialog.value = (
    <Dialog key={title} title={title} wide={wide} onClose={closeDialog}>
      {body}
    </Dialog>
  );
}
