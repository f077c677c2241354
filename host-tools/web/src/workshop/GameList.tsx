import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Row, rows, tick } from "./selection";

/** A whole library of rows would hold up the page each time that one changes. */
const MAX_SHOWN = 100;
const NUMBERS = new Intl.NumberFormat("en");

export function kilobytes(bytes: number): string {
  return `${NUMBERS.format(Math.ceil(bytes / 1024))} KB`;
}

/** Text without its case, accents and punctuation. */
function folded(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}

/** The games that can be ticked. */
export function GameList(): JSX.Element {
  const [search, setSearch] = useState("");
  const words = search.split(" ").map(folded).filter(Boolean);
  const found = rows.value.filter(({ id }) => words.every((word) => folded(id).includes(word)));
  const ids = found.map(({ id }) => id);
  return (
    <>
      <div class="toolbar">
        <label>
          Search{" "}
          <input
            type="search"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </label>
        <button onClick={() => tick(ids, true)}>Tick all {found.length}</button>
        <button onClick={() => tick(ids, false)}>Untick all {found.length}</button>
      </div>
      <ul class="games" aria-label="Games">
        {found.slice(0, MAX_SHOWN).map((row) => (
          <Line key={row.id} row={row} />
        ))}
        {found.length > MAX_SHOWN && <li>{found.length - MAX_SHOWN} more: search to see them.</li>}
      </ul>
    </>
  );
}

function Line({ row: { id, title, group, isTicked, size } }: { row: Row }): JSX.Element {
  return (
    <li>
      <label>
        <input type="checkbox" checked={isTicked} onChange={() => tick([id], !isTicked)} />
        <span>{title}</span>
        <small>
          {group}
          {typeof size === "number" && `, ${kilobytes(size)}`}
          {typeof size === "string" && ", cannot be packed"}
        </small>
      </label>
    </li>
  );
}
