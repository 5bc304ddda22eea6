import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Empty, Loading } from "../../ui/Message";

export const PAGE = 50;
const WORTH_SEARCHING = 12;

export function Search({ text, onSearch }: { text: string; onSearch(text: string): void }) {
  return (
    <input
      type="search"
      aria-label="Find a name"
      placeholder="Find a name"
      value={text}
      onInput={(event) => onSearch(event.currentTarget.value)}
    />
  );
}

/** Where the viewer is in a long list. `frame` puts the search box and the arrows around a page. */
export function usePaging(size = 0) {
  const [{ start, text }, setPlace] = useState({ start: 0, text: "" });
  const turn = (by: number) => setPlace({ start: start + by, text });
  const frame = (total: number | undefined, page: ComponentChildren) => (
    <>
      {(text || size > WORTH_SEARCHING) && (
        <Search text={text} onSearch={(typed) => setPlace({ start: 0, text: typed })} />
      )}
      {total === undefined && <Loading />}
      {total === 0 && text ? <Empty icon="user" title="No such name" /> : total != null && page}
      {total !== undefined && (total > PAGE || start > 0) && (
        <div class="row centred numeric">
          <Button small icon="left" label="Earlier" disabled={!start} onClick={() => turn(-PAGE)} />
          {start + 1}–{Math.min(total, start + PAGE)} of {total}
          <Button
            small
            icon="right"
            label="Later"
            disabled={start + PAGE >= total}
            onClick={() => turn(PAGE)}
          />
        </div>
      )}
    </>
  );
  return { start, text, query: `start=${start}&q=${encodeURIComponent(text)}`, frame };
}
