import { navigate } from "../../app/router";
import { request } from "../../net/connection";
import { requireName } from "../../pages/NameForm";
import { Button, type ButtonProps } from "../../ui/Button";

/** Makes a ghost challenge from a seat's run, by default the viewer's own, and opens its page. */
export function ChallengeButton(props: ButtonProps & { race: string; seat?: number }) {
  const { race, seat, ...button } = props;
  const make = async () => {
    if (!(await requireName())) return;
    const made = await request<{ challenge: string }>("create_challenge", { race, seat });
    navigate(`/c/${made.challenge}`);
  };
  return (
    <Button icon="ghost" {...button} onClick={make}>
      {props.children ?? (props.label ? undefined : "Challenge a friend")}
    </Button>
  );
}
