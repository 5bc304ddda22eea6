import type { ComponentChildren } from "preact";

interface Props<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [Value, string])[];
  onChange(value: Value): void;
  /** The chosen tab's content. */
  children: ComponentChildren;
}

export function Tabs<const Value>({ label, value, options, onChange, children }: Props<Value>) {
  const chosen = options.findIndex(([option]) => option === value);
  const step = (event: KeyboardEvent) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const next = (chosen + by + options.length) % options.length;
    const tab = (event.currentTarget as HTMLElement).children[next] as HTMLElement;
    tab.focus();
    tab.click();
  };
  return (
    <div class="stack">
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={step}>
        {options.map(([option, words], index) => (
          <button
            key={words}
            type="button"
            role="tab"
            aria-selected={index === chosen}
            tabIndex={index === chosen ? 0 : -1}
            onClick={() => onChange(option)}
          >
            {words}
          </button>
        ))}
      </div>
      <div class="stack" role="tabpanel" aria-label={options[chosen]?.[1]}>
        {children}
      </div>
    </div>
  );
}
