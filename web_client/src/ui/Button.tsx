import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { classes } from "./classes";
import { Icon, type IconName } from "./Icon";
import { toastError } from "./notices";

export interface ButtonProps {
  kind?: "primary" | "danger" | "quiet";
  small?: boolean;
  large?: boolean;
  icon?: IconName;
  /** The accessible name; needed when there is only an icon. */
  label?: string;
  /** Makes it a link. */
  href?: string;
  download?: string;
  submit?: boolean;
  disabled?: boolean;
  busy?: boolean;
  pressed?: boolean;
  class?: string;
  /** While a returned promise is pending the button is busy; a rejection becomes a toast. */
  onClick?(): unknown;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps) {
  const { kind, small, large, icon, label, href, children } = props;
  const [pending, setPending] = useState(false);
  const busy = pending || props.busy;
  const iconOnly = children === undefined;
  const shared = {
    class: classes(
      "button",
      kind,
      small && "small",
      large && "large",
      iconOnly && "icon-only",
      props.class,
    ),
    "aria-label": label,
    title: iconOnly ? label : undefined,
    children: [icon && <Icon key="icon" name={icon} />, children],
  };
  if (href) return <a {...shared} href={href} download={props.download} />;

  const click = () => {
    const outcome = busy || props.onClick?.();
    if (!(outcome instanceof Promise)) return;
    setPending(true);
    outcome.catch(toastError).finally(() => setPending(false));
  };
  return (
    <button
      {...shared}
      type={props.submit ? "submit" : "button"}
      disabled={props.disabled}
      aria-busy={busy}
      aria-pressed={props.pressed}
      onClick={click}
    />
  );
}
