/** Every page of this feature, in one chunk: they share most of their parts. */

import { me } from "../../net/identity";
import { requireName } from "../../pages/NameForm";
import { Button } from "../../ui/Button";
import { Loading, MessagePage } from "../../ui/Message";
import { ProfilePage } from "./ProfilePage";
import { SettingsPage } from "./SettingsPage";

export { LeaderboardPage } from "./LeaderboardPage";
export { LinkPage } from "./LinkPage";
export { RatingNote, SeatMarks } from "./results";
export { ProfilePage };

export function OwnProfile() {
  const player = me.value?.player;
  return player ? <ProfilePage key={player} params={{ player }} /> : <Nobody />;
}

export function OwnSettings() {
  return me.value?.player ? <SettingsPage {...me.value} /> : <Nobody />;
}

function Nobody() {
  if (me.value) return <Loading />;
  const begin = (
    <Button kind="primary" onClick={requireName}>
      Choose a name
    </Button>
  );
  return (
    <MessagePage title="No profile yet" actions={begin}>
      A name is all it takes. If you have a profile on another device, choose “Add a device” there.
    </MessagePage>
  );
}
