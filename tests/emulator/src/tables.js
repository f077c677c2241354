// Prints figures as Markdown tables.

/** @param {(string | number)[]} cells */
export function row(...cells) {
  const show = (/** @type {string | number} */ cell) =>
    typeof cell === "number" ? Math.round(cell).toLocaleString("en") : cell;
  console.log(`| ${cells.map(show).join(" | ")} |`);
}

/** @param {string[]} titles */
export function table(...titles) {
  console.log();
  row(...titles);
  row(...titles.map((_, column) => (column === 0 ? "---" : "---:")));
}

/**
 * A row for each game, or in a summary a row for each figure.
 * @param {string[]} games
 * @param {boolean | undefined} isSummary
 * @param {string[]} titles
 * @param {(game: string) => [string, ...number[]]} measure Gives a game's name and its figures.
 */
export function overGames(games, isSummary, titles, measure) {
  if (!isSummary) {
    table("Game", ...titles);
    for (const game of games) row(...measure(game));
    return;
  }
  const rows = games.map(measure);
  table(`Over ${games.length} games`, "Least", "Median", "Most", "The most is in");
  for (const [index, title] of titles.entries()) {
    const figure = (/** @type {(string | number)[]} */ cells) => Number(cells[index + 1]);
    const sorted = rows.toSorted((one, other) => figure(one) - figure(other));
    const marks = [0, sorted.length >> 1, sorted.length - 1].map((place) => sorted[place]);
    row(title, ...marks.map(figure), marks[2][0]);
  }
}
