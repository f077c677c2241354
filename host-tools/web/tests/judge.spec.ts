import { expect } from "@playwright/test";
import { THREE, button, downloaded, test, upload } from "./site";

test("an evaluation is cancelled, and another gives its report", async ({ page }) => {
  await page.goto("#write");
  const flawed = THREE.replace("square 3", "square 4").replace("Three", "<b>Wide");
  await upload(page, "Open files", "wide.lud", flawed);
  await expect(page.getByText("Wide, for 2")).toBeVisible();
  await button(page, "Judge it").click();
  await page.getByLabel("Game").selectOption("Bundled/chess.lud");
  await button(page, "Evaluate").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\.0/);
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled")).toBeVisible();

  await page.getByLabel("Game").selectOption("Your drafts/wide.lud");
  await page.getByLabel("Effort").selectOption("Glance");
  await button(page, "Evaluate").click();
  const report = page.frameLocator("iframe");
  await expect(report.getByRole("heading", { name: "Evaluation of <b>Wide" })).toBeVisible();
  await expect(report.getByRole("listitem").first()).toContainText(/player 1/i);
  await expect(report.getByRole("img", { name: "How often moves end" })).toBeVisible();
  await report.getByText("Next").filter({ visible: true }).click();
  await expect(report.getByText("Ply 1: player 1 plays")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(report.getByText("Ply 2: player 2 plays")).toBeVisible();
  expect(String(await downloaded(page, "Download report"))).toContain("Heat map of play");
});
