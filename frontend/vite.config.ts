import { defineConfig } from "vitest/config";

// `npm run dev` serves the pages with live reload and passes the API on to a running server.
const server = process.env.TALLYBOARD_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  // Relative addresses let a proxy serve the pages under any sub-path.
  base: "./",
  build: {
    outDir: "target/classes/META-INF/resources",
    // The Content-Security-Policy allows no data: addresses.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    license: { fileName: "licenses/libraries.md" },
    rolldownOptions: { input: { wall: "index.html", admin: "admin/index.html" } },
  },
  server: { proxy: { "/api": { target: server }, "/ws": { target: server, ws: true } } },
  test: { include: ["src/**/*.test.ts"], isolate: false },
});
