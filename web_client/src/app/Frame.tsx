import type { ComponentChildren } from "preact";
import { SettingsButton } from "../pages/Settings";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/Logo";
import { offered, Slot } from "./features";
import { address } from "./router";
import "./frame.css";

/** The header and the main column that surround an ordinary page. */
export function Frame({ children }: { children: ComponentChildren }) {
  const links = offered("nav").flat();
  const { pathname } = address.value;
  return (
    <>
      <header class="masthead">
        <a class="brand" href="/" aria-label="Solitaire Race, home">
          <Logo />
          <span>
            Solitaire <b>Race</b>
          </span>
        </a>
        {links.length > 0 && (
          <nav aria-label="Main">
            {links.map(({ href, label, icon }) => (
              <a
                key={href}
                href={href}
                aria-current={pathname.startsWith(href) ? "page" : undefined}
              >
                <Icon name={icon} />
                {label}
              </a>
            ))}
          </nav>
        )}
        <div class="masthead-tools">
          <Slot name="Header" />
          <SettingsButton />
        </div>
      </header>
      <main class="page">{children}</main>
    </>
  );
}
