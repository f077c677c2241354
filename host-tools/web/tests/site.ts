// The site as a user handles it. Every test also fails on a request to another host.

import { readFile } from "node:fs/promises";
import { type Locator, type Page, test as base, expect } from "@playwright/test";

export const THREE = `(game "Three" (players 2)
  (equipment {(board (square 3)) (piece "Disc" Each)})
  (rules (play (move Add (to (sites Empty)))) (end (if (is Line 3) (result Mover Win)))))`;

export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(`${baseURL}`) && !/^(data|blob):/.test(url)) faults.push(url);
    });
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

export function screen(page: Page): Locator {
  return page.getByRole("status", { name: "On the screen" });
}

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** Waits until the handheld has wanted a button for a moment. */
export async function settle(page: Page): Promise<void> {
  await page.getByRole("application").evaluate(async (handheld) => {
    for (let calm = 0; calm < 6; calm = handheld.ariaBusy === "false" ? calm + 1 : 0) {
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  });
}

/** Follows a script of the simulator's: with a finger on a phone, and else with the keyboard. */
export async function press(page: Page, script: string): Promise<void> {
  await settle(page);
  for (const word of script.split(" ")) {
    const [, name = "", hurry, times = 1] = /^(\w+)(!)?(?:\*(\d+))?$/.exec(word) ?? [];
    const label = name.replace(/^./, (first) => first.toUpperCase());
    for (let count = 0; count < Number(times); count++) {
      if (test.info().project.use.hasTouch) await button(page, label).tap();
      else await page.keyboard.press(name.length > 1 ? `Arrow${label}` : name);
      if (!hurry) await settle(page);
    }
  }
}

/** Touches or clicks a cell of a board of three by three. */
export async function mark(page: Page, site: number): Promise<void> {
  await settle(page);
  const canvas = page.getByRole("img", { name: "Screen" });
  const scale = ((await canvas.boundingBox())?.width ?? 0) / 240;
  const position = {
    x: (60 + 60 * (site % 3)) * scale,
    y: (180 - 60 * Math.floor(site / 3)) * scale,
  };
  await (test.info().project.use.hasTouch ? canvas.tap({ position }) : canvas.click({ position }));
  await settle(page);
}

export async function downloaded(page: Page, label: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return readFile(await file.path());
}

export function upload(
  page: Page,
  label: string,
  name: string,
  contents: Buffer | string,
): Promise<void> {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
  return page.getByLabel(label).setInputFiles(file);
}
