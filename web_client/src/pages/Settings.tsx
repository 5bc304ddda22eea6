import { signal } from "@preact/signals";
import { fourColours, muted, theme } from "../app/settings";
import { GAMES } from "../games/catalog";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Segments, Toggle } from "../ui/forms";

const open = signal(false);

export function SettingsButton() {
  return (
    <Button kind="quiet" icon="settings" label="Settings" onClick={() => (open.value = true)} />
  );
}

export function MuteButton() {
  const toggle = () => (muted.value = !muted.value);
  return (
    <Button
      kind="quiet"
      icon={muted.value ? "mute" : "sound"}
      label="Mute"
      pressed={muted.value}
      onClick={toggle}
    />
  );
}

export function SettingsDialog() {
  if (!open.value) return null;
  return (
    <Dialog title="Settings" onClose={() => (open.value = false)}>
      <Segments
        label="Theme"
        value={theme.value}
        options={[
          ["auto", "Automatic"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
        onChange={(value) => (theme.value = value)}
      />
      {GAMES.map(({ name, Settings }) => Settings && <Settings key={name} />)}
      <Toggle
        label="Four-colour deck"
        hint="Blue diamonds and green clubs."
        checked={fourColours.value}
        onChange={(on) => (fourColours.value = on)}
      />
      <Toggle label="Sound" checked={!muted.value} onChange={(on) => (muted.value = !on)} />
    </Dialog>
  );
}
