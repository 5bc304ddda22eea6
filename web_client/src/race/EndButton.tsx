import type { RaceProps } from "../app/feature";
import { ConfirmButton } from "../ui/ConfirmButton";

export function EndButton({ race, feed, compact }: RaceProps & { compact?: boolean }) {
  if (!race.can.includes("end")) return null;
  return (
    <ConfirmButton
      icon="clock"
      label="End race"
      question="End the race for everyone still playing?"
      confirm="End race"
      onClick={() => feed.ask("end")}
    >
      {compact ? undefined : "End race"}
    </ConfirmButton>
  );
}
