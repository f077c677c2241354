import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type Page, expect } from "@playwright/test";
import { PICOSYSTEM } from "../../../tests/emulator/src/boards.js";
import { Firmware, pocketlud, selfPlayKeys } from "../../../tests/emulator/src/pocketlud.js";
import { button, downloaded, mark, press, screen, settle, test, upload } from "./site";

/** The plies of each game in the saves, as the command line reads them. */
async function savedPlies(page: Page): Promise<Record<string, number>> {
  const path = test.info().outputPath("saves.bin");
  writeFileSync(path, await downloaded(page, "Download saves"));
  const { games } = JSON.parse(pocketlud("saves", path, "--json")) as {
    games: { name: string; plies: number }[];
  };
  return Object.fromEntries(games.map(({ name, plies }) => [name, plies]));
}

async function moveOnce(page: Page): Promise<void> {
  await page.goto("#play?game=tic-tac-toe");
  await press(page, "a");
  await mark(page, 4);
}

test("saves survive a reload, and go out and back as a file", async ({ page }) => {
  await moveOnce(page);
  const early = await downloaded(page, "Download saves");
  await page.reload();
  await press(page, "a");
  expect(await savedPlies(page)).toEqual({ "tic-tac-toe": 4 });

  await upload(page, "Bring saves back", "holiday.jpg", "no saves");
  await expect(page.getByRole("alert")).toContainText("holiday.jpg: it holds no saves");
  await upload(page, "Bring saves back", "saves.bin", early);
  await expect(button(page, "Switch to the saves from before")).toBeVisible();
  expect(await savedPlies(page)).toEqual({ "tic-tac-toe": 2 });
  await button(page, "Switch to the saves from before").click();
  await page.getByLabel("Strength").selectOption("This machine's");
  for (let turn = 0; turn < 3; turn++) {
    if ((await screen(page).getAttribute("data-screen")) !== "Menu") await press(page, "a");
  }
  await expect(screen(page)).toContainText(/win|draw/i);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("the first move needs under 2 MB, and then it installs and plays offline @once", async ({
    page,
    context,
  }) => {
    const sizes = new Map<string, Promise<number>>();
    context.on("request", (request) => {
      const body = fetch(request.url()).then((response) => response.arrayBuffer());
      sizes.set(
        request.url().replace(/[?#].*/, ""),
        body.then((bytes) => gzipSync(bytes).length),
      );
    });
    await moveOnce(page);
    await page.evaluate(() => navigator.serviceWorker.ready);
    const bytes = (await Promise.all(sizes.values())).reduce((sum, size) => sum + size);
    console.log(`${bytes} bytes before the first move`);
    expect(bytes).toBeLessThan(2_000_000);
    expect([...sizes.keys()].join()).toMatch(/player.*wasm/);
    expect([...sizes.keys()].join()).not.toMatch(/workshop|\.bin/);
    const session = await context.newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

    await session.send("Network.clearBrowserCache");
    await context.setOffline(true);
    await page.reload();
    await press(page, "a");
    expect(await savedPlies(page)).toEqual({ "tic-tac-toe": 4 });
    await page.getByRole("link", { name: "Write" }).click();
    await expect(page.getByRole("alert")).toContainText("go online");
  });
});

test("a title is typed in the library, and a gamepad plays it @once", async ({ page }) => {
  await page.addInitScript(() => {
    const pad = { axes: [0, 0], buttons: [{ pressed: false }] };
    navigator.getGamepads = () => [pad as unknown as Gamepad];
    addEventListener("pad", () => (pad.buttons = [{ pressed: !pad.buttons[0]?.pressed }]));
  });
  await page.goto("");
  await settle(page);
  await page.keyboard.type("tict");
  await expect(screen(page)).toContainText(/tic-tac-toe/i);
  for (const next of [/Start/, /./, /./]) {
    for (const state of [/held/, /^a $/]) {
      await page.evaluate(() => dispatchEvent(new Event("pad")));
      await expect(button(page, "A")).toHaveClass(state);
    }
    await settle(page);
    await expect(screen(page)).toContainText(next);
  }
  expect(await savedPlies(page)).toEqual({ "tic-tac-toe": 2 });
});

for (const game of ["chess", "backgammon"]) {
  test(`the browser and the handheld choose the same moves in ${game} @once`, async ({ page }) => {
    const firmware = Firmware.of(PICOSYSTEM);
    const flash = firmware.selfPlay(game, 3);
    const handheld = firmware.switchOn(flash);
    handheld.runUntil(() => handheld.log.event("saved") === 4, 30_000);
    await page.goto(`#play?game=${game}&seed=1`);
    await press(page, selfPlayKeys(3));
    await expect.poll(async () => (await savedPlies(page))[game]).toBeGreaterThanOrEqual(4);
    // Saves are only appended to, so the longer game has every byte of the shorter.
    const saves = await downloaded(page, "Download saves");
    expect(flash.saves.every((byte, index) => byte === 0xff || byte === saves[index])).toBe(true);
  });
}

test("a crashed worker and full storage are told, and lose no move @once", async ({ page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await moveOnce(page);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.workers()[0]?.evaluate(() => reportError(new WebAssembly.RuntimeError("unreachable")));
  await expect(page.getByText("worker crashed")).toBeVisible();
  await button(page, "Switch on again").click();
  await expect(page.getByText("worker crashed")).toBeHidden();
  await page.getByRole("link", { name: "Friend" }).click();
  await page.getByRole("link", { name: "Play" }).click();
  await press(page, "a");
  expect(await savedPlies(page)).toEqual({ "tic-tac-toe": 4 });
});

test("a second tab waits for the saves of the first @once", async ({ page, context }) => {
  await moveOnce(page);
  const second = await context.newPage();
  await second.goto("");
  await expect(second.getByText("in use in another tab")).toBeVisible();
  await page.close();
  expect(await savedPlies(second)).toEqual({ "tic-tac-toe": 2 });
});
