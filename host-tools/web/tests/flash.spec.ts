import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { PICO2_LCD13, PICOSYSTEM } from "../../../tests/emulator/src/boards.js";
import { Flash } from "../../../tests/emulator/src/flash.js";
import { Firmware } from "../../../tests/emulator/src/pocketlud.js";
import { THREE, button, downloaded, test, upload } from "./site";

const JAR = zipSync({
  "def/rules/Row.def": strToU8('(define "Row" (is Line #1))'),
  "lud/board/space/Café Rows.lud": strToU8(THREE.replace("(is Line 3)", '("Row" 2)')),
  "lud/board/space/Broken.lud": strToU8("(game"),
});

test("the UF2 boots in the emulator, and plays the user's game", async ({ page, isMobile }) => {
  const board = isMobile ? PICO2_LCD13 : PICOSYSTEM;
  const room = page.getByRole("status", { name: "Room" });
  await page.goto("#flash");
  await page.getByLabel("Board").selectOption(isMobile ? "Pico 2 with Pico-LCD-1.3" : "PicoSystem");
  await page.getByRole("checkbox").first().waitFor();
  await button(page, /^Untick all/).click();
  await expect(room).toContainText(isMobile ? "3,392 KB left" : "15,680 KB left");
  await upload(page, "Choose files", "Ludii.jar", "not a jar");
  await expect(page.getByRole("alert")).toContainText("Ludii.jar: this is not a copy of Ludii");
  await upload(page, "Choose files", "Ludii.jar", Buffer.from(JAR));
  await page.getByLabel("Search").fill("cafe");
  await page.getByRole("checkbox", { name: "Café Rows" }).check();
  await page.getByLabel("Search").fill("broken");
  await page.getByRole("checkbox").check();
  await expect(page.getByText(/Broken.lud:1:1/)).toBeVisible();

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "mine.lud"));
      return transfer;
    },
    THREE.replace("Three", "A Game").replace("(is Line 3)", '("Row" 3)'),
  );
  await page.getByRole("article").dispatchEvent("drop", { dataTransfer });
  await expect(room).toContainText(/^2 ticked: (3,38[2-9]|15,67[2-9]) KB left/);
  const uf2 = await downloaded(page, "Download the UF2");
  await expect(page.getByText("the firmware and 2 games")).toBeVisible();
  await expect(page.getByLabel("Steps")).toContainText(isMobile ? "BOOTSEL" : "hold X");

  const handheld = Firmware.of(board).switchOn(new Flash(board).load(uf2));
  handheld.settle();
  handheld.keys("a a");
  expect(handheld.log.find(/opened mine/)).toBeTruthy();
  for (let turn = 0; turn < 5 && !handheld.log.find(/game is over/); turn++) handheld.keys("a");
  expect(handheld.log.find(/game is over/)).toBeTruthy();
});

test("with the bundled games it is the UF2 of the command line @once", async ({ page }) => {
  await page.goto("#flash");
  const uf2 = await downloaded(page, "Download the UF2");
  expect(uf2.equals(readFileSync(Firmware.of(PICOSYSTEM).path))).toBe(true);
});
