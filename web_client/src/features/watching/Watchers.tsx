import { Icon } from "../../ui/Icon";

export function Watchers({ count }: { count: number }) {
  if (!count) return null;
  return (
    <span class="badge">
      <Icon name="eye" />
      {count.toLocaleString("en")} watching
    </span>
  );
}
