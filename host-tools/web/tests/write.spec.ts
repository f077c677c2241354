import { type Locator, type Page, expect } from "@playwright/test";
import { THREE, button, downloaded, mark, press, screen, test, upload } from "./site";

const editor = (page: Page): Locator => page.getByRole("textbox", { name: "Description" });
const findings = (page: Page): Locator => page.getByRole("status", { name: "The compiler says" });

async function retype(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

test("a game is typed, mended, completed and played", async ({ page }) => {
  await page.goto("#write");
  await retype(page, THREE.replace("Line", "Lien"));
  await expect(findings(page)).toContainText(/Line 3: .*did you mean `Line`/s);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("Lien");

  const [before = "", after = ""] = THREE.split("Line");
  await retype(page, before);
  await page.keyboard.type("Li");
  await page.getByRole("option", { name: /^Line$/ }).click();
  await page.keyboard.insertText(after);
  await expect(findings(page)).toContainText("Three, for 2 on 9 sites");
  const board = await page.getByRole("img", { name: "The board" }).getAttribute("src");
  expect(decodeURIComponent(board ?? "")).toMatch(/>4<\/text><text[^>]*>B2</);

  await page.reload();
  expect(String(await downloaded(page, "Download"))).toBe(THREE);
  await page.getByLabel("Look up a ludeme").fill("is Line");
  await expect(page.getByLabel("Ludemes")).toContainText("(is Line 3 Orthogonal exact:True)");
  await page.getByLabel("Look up a ludeme").fill("mill-turn");
  await expect(page.getByLabel("Definition")).toContainText('(define "mill-turn"');
  await button(page, "Play it").click();
  await press(page, "down*2 right up*2 a");
  for (const site of [4, 0, 3, 1, 5]) await mark(page, site);
  await expect(screen(page)).toContainText(/wins/);
});

test("drafts start from bundled games, the tutorial and files @once", async ({ page }) => {
  await page.addInitScript(
    (text) => localStorage.setItem("pocketlud/draft/1/old.lud", text),
    THREE,
  );
  await page.goto("#tutorial");
  await button(page, "Open Little Harvest in the editor").click();
  await expect(findings(page)).toContainText("Little Harvest, for 2 on 10 sites");
  await page.getByLabel("New draft from").selectOption("regular-gardner.sbg");
  await expect(findings(page)).toContainText("on 25 sites");
  const sbg = await downloaded(page, "Download");
  await upload(page, "Open files", "mine.sbg", Buffer.from(`\ufeff${String(sbg)}`, "utf16le"));
  await expect(page.getByRole("combobox", { name: "Draft", exact: true })).toHaveValue("mine.sbg");
  expect(await downloaded(page, "Download")).toEqual(sbg);

  await upload(page, "Open files", "photo.lud", Buffer.from([255, 216, 255, 0, 0, 1]));
  await expect(page.getByRole("alert")).toContainText("photo.lud: this is not a text file");
  await upload(page, "Open files", "old.lud", THREE.replace("Three", "<img src=x>"));
  await expect(findings(page)).toContainText("<img src=x>, for 2");
  const names = ["little-harvest.lud", "mine.sbg", "old-2.lud", "old.lud", "regular-gardner.sbg"];
  await expect(
    page.getByRole("combobox", { name: "Draft", exact: true }).getByRole("option"),
  ).toHaveText(names);
});

test("a crashed worker and full storage are told, and lose no draft @once", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await page.goto("#write");
  await expect(findings(page)).toContainText("My Game");
  // The next compilation traps as it reads its text.
  await page.workers()[0]?.evaluate(() => {
    TextEncoder.prototype.encodeInto = TextDecoder.prototype.decode = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await retype(page, THREE);
  await expect(page.getByText("storage is full")).toBeVisible();
  await expect(page.getByText("worker crashed")).toBeVisible();
  await page.keyboard.insertText(" ");
  await expect(findings(page)).toContainText("Three, for 2");
  expect(String(await downloaded(page, "Download"))).toBe(`${THREE} `);
});
