import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const LICENCES = ["LICENSE-MIT", "LICENSE-APACHE", "firmware/LICENSE-FONT"];

/** Our own licences, beside the file in which Vite lists those of the libraries. */
const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const texts = LICENCES.map((path) => readFileSync(new URL(`../../${path}`, import.meta.url)));
    this.emitFile({ type: "asset", fileName: "licence.txt", source: texts.join("\n\n") });
  },
};

export default defineConfig({
  base: "./",
  appType: "mpa",
  worker: { format: "es" },
  build: {
    assetsInlineLimit: 0,
    license: { fileName: "libraries.txt" },
    reportCompressedSize: false,
  },
  preview: { host: "127.0.0.1", strictPort: true },
  plugins: [
    licences,
    VitePWA({
      injectRegister: "script-defer",
      manifest: {
        name: "pocketlud",
        short_name: "pocketlud",
        description: "Traditional board games, and an opponent for each",
        theme_color: "#1f2a36",
        background_color: "#1f2a36",
        icons: [{ src: "icon.png", sizes: "512x512", type: "image/png", purpose: "any maskable" }],
      },
      workbox: {
        // Only playing is stored at once. The rest is kept when it is first used.
        globPatterns: ["index.html", "icon.*", "assets/{index,games,handheld,*_player}*"],
        navigateFallback: null,
        clientsClaim: true,
        runtimeCaching: [
          {
            urlPattern: ({ sameOrigin, url }) => sameOrigin && url.pathname.includes("/assets/"),
            handler: "CacheFirst",
            options: { cacheName: "pocketlud-tools", expiration: { maxEntries: 24 } },
          },
        ],
      },
    }),
  ],
});
