import { readFileSync } from "node:fs";
import { type Page, expect } from "@playwright/test";
import { THREE, button, mark, screen, test, upload } from "./site";

/** Makes a move, and gives the link to send. */
async function moveAndSend(page: Page, site: number): Promise<string> {
  const [link, before] = [page.getByLabel("send this link"), page.url()];
  await mark(page, site);
  await expect(link).not.toHaveValue(before);
  return link.inputValue();
}

async function open(page: Page, link: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(link);
}

test("two people play a game to its end by links", async ({ page, context }) => {
  await page.goto("#friend");
  await page.getByLabel("Game").selectOption("tic-tac-toe");
  await button(page, "Start").click();
  await expect(page).toHaveURL(/#friend\/1\./);
  let [mover, other] = [page, await context.newPage()];
  for (const site of [4, 0, 3, 1, 5]) {
    await open(other, await moveAndSend(mover, site));
    [mover, other] = [other, mover];
    await mover.bringToFront();
  }
  await expect(screen(mover)).toContainText(/wins/);
  await page.goto("#play");
  await expect(button(page, "Download saves")).toBeDisabled();
});

test("a link brings the rules of an author's own game @once", async ({ page }) => {
  await page.goto("#write");
  await upload(page, "Open files", "three.lud", THREE);
  await expect(page.getByText("Three, for 2")).toBeVisible();
  await button(page, "Play a friend").click();
  await expect(page).toHaveURL(/#friend/);
  for (const site of [4, 0, 3]) await moveAndSend(page, site);
  const link = await moveAndSend(page, 1);
  await page.evaluate(() => localStorage.clear());
  await open(page, link);
  await mark(page, 5);
  await expect(screen(page)).toContainText(/wins/);
});

test("a link of the first version opens, and a bad one says what is wrong @once", async ({
  page,
}) => {
  const sample = readFileSync("player/samples/link-1.txt", "utf8").trim();
  const faults = [
    [sample.slice(0, -3), "damaged or cut short"],
    ["1.<img src=x>", "damaged or cut short"],
    [`1.${"A".repeat(50_000)}`, "the most is 32000"],
    [sample.replace("1", "7"), "has format 7"],
  ] as const;
  for (const [link, complaint] of faults) {
    await open(page, `#friend/${link}`);
    await expect(page.getByRole("alert")).toContainText(complaint);
  }
  await open(page, `#friend/${sample}`);
  for (const site of [3, 1, 5]) await mark(page, site);
  await expect(screen(page)).toContainText(/wins/);
});
