import { defineConfig } from "vitest/config";

export default defineConfig({
  // Relative addresses let the site stand in any folder of any host.
  base: "./",
  worker: { format: "es" },
  test: { include: ["src/**/*.test.ts"] },
});
