import type { ComponentType } from "preact";
import type { Feature } from "../../app/feature";
import { lazy } from "../../app/lazy";
import { usePush } from "../../net/connection";
import { Button } from "../../ui/Button";
import { toast } from "../../ui/notices";

function part<Props extends object>(
  pick: (pages: typeof import("./pages")) => ComponentType<Props>,
) {
  return lazy(async () => ({ default: pick(await import("./pages")) }));
}

const RatingNote = part((pages) => pages.RatingNote);
const SeatMarks = part((pages) => pages.SeatMarks);

function SignOutNotice() {
  usePush<{ reason: string }>("signed_out", ({ reason }) =>
    toast(reason === "deleted" ? "Your profile was deleted" : "This device was signed out"),
  );
  return null;
}

export const profiles: Feature = {
  routes: [
    { path: "/p/:player", Page: part((pages) => pages.ProfilePage) },
    { path: "/me", Page: part((pages) => pages.OwnProfile) },
    { path: "/me/settings", Page: part((pages) => pages.OwnSettings) },
    { path: "/link", Page: part((pages) => pages.LinkPage) },
    { path: "/leaderboards", Page: part((pages) => pages.LeaderboardPage) },
  ],
  nav: [{ href: "/leaderboards", label: "Leaders", icon: "chart" }],
  Always: SignOutNotice,
  Header: () => <Button kind="quiet" icon="user" label="Your profile" href="/me" />,
  Result: (props) =>
    props.race.options.rated && props.race.phase === "ended" ? <RatingNote {...props} /> : null,
  SeatBadge: (props) => (props.race.phase === "ended" ? <SeatMarks {...props} /> : null),
};
