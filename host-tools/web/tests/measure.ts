// Benchmarks: they print their figures, and fail on none. `npm run measure` runs them.

import { expect } from "@playwright/test";
import { pocketlud, selfPlayKeys } from "../../../tests/emulator/src/pocketlud.js";
import { button, downloaded, press, test } from "./site";

const GAMES = [
  "backgammon",
  "breakthrough",
  "chess",
  "connect-four",
  "english-draughts",
  "go-9x9",
  "hex",
  "nine-mens-morris",
  "oware",
  "reversi",
];
const ROUNDS = 3;

test.setTimeout(900_000);

const pliesPerSecond = (text: string): number => Number(/(\d+) plies\/s/.exec(text)?.[1]);

test("playouts beside native ones", async ({ page }) => {
  await page.goto("#judge");
  const rows = [];
  for (const game of GAMES) {
    await page.getByLabel("Game").selectOption(`Bundled/${game}.lud`);
    let [browser, native] = [0, 0];
    for (let round = 0; round < ROUNDS; round++) {
      await button(page, "Time playouts").click();
      // Looking at the page meanwhile would take time from it.
      await new Promise((resolve) => setTimeout(resolve, 1500));
      await expect(button(page, "Time playouts")).toBeEnabled();
      browser = Math.max(browser, pliesPerSecond(await page.getByText("plies/s").innerText()));
      native = Math.max(native, pliesPerSecond(pocketlud("bench", game)));
    }
    rows.push({ game, browser, native, ratio: browser / native });
  }
  console.table(rows);
  console.log(
    "geometric mean",
    rows.reduce((mean, { ratio }) => mean * ratio ** (1 / rows.length), 1),
  );
});

test("the longest task on the page's thread", async ({ page }) => {
  let longest = 0;
  await page.exposeFunction("noteTask", (ms: number) => (longest = Math.max(longest, ms)));
  await page.addInitScript(`new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) noteTask(duration);
  }).observe({ type: "longtask" })`);
  const visits: Record<string, () => Promise<unknown>> = {
    "play?game=chess": async () => {
      await press(page, selfPlayKeys(7));
      await page.waitForTimeout(5000);
    },
    friend: () => button(page, "Start").click(),
    write: async () => {
      await page.getByLabel("New draft from").selectOption("chess.lud");
      await page.getByRole("textbox", { name: "Description" }).pressSequentially("(game (");
      await page.getByLabel("Look up a ludeme").fill("int");
    },
    tutorial: () => page.getByRole("article").waitFor(),
    judge: async () => {
      await page.getByLabel("Game").selectOption("Bundled/chess.lud");
      await button(page, "Evaluate").click();
      await button(page, "Download report").waitFor({ timeout: 0 });
    },
    flash: async () => {
      if (process.env.LUDII_JAR) {
        await page.getByLabel("Choose files").setInputFiles(process.env.LUDII_JAR);
        await button(page, /^Tick all \d{3,}/).click();
      }
      await downloaded(page, "Download the UF2");
      console.log(await page.getByText("The UF2 has").innerText());
    },
  };
  for (const [route, visit] of Object.entries(visits)) {
    const start = performance.now();
    longest = 0;
    await page.goto(`#${route}`);
    await visit();
    await page.waitForTimeout(1000);
    const seconds = ((performance.now() - start) / 1000).toFixed(0);
    console.log(`${route}: ${longest ? `${longest} ms` : "under 50 ms"}, in ${seconds} s`);
  }
});
