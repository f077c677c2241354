import { execFileSync } from "node:child_process";
import { defineConfig, devices } from "@playwright/test";

const PORT = 8174;
const chromium =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  timeout: 300_000,
  expect: { timeout: 90_000 },
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  use: {
    // Not the root, since a static host may put the site anywhere.
    baseURL: `http://127.0.0.1:${PORT}/site/`,
    serviceWorkers: "block",
    launchOptions: { executablePath: chromium, args: ["--disable-gpu"] },
  },
  webServer: { command: `npm run serve -- --port ${PORT} --base /site/`, port: PORT },
  projects: [
    { name: "desktop", use: devices["Desktop Chrome"], testMatch: "*.spec.ts" },
    {
      name: "phone",
      use: { ...devices["Pixel 7"], deviceScaleFactor: 1 },
      testMatch: "*.spec.ts",
      grepInvert: /@once/,
    },
    { name: "measure", use: devices["Desktop Chrome"], testMatch: "measure.ts" },
  ],
});
