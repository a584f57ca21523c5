import type { Plugin, UserConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { defineConfig } from "vitest/config";

/** Keeps the single file from taking the place of the site's `index.html`. */
const nameSingleFile: Plugin = {
  name: "name-single-file",
  enforce: "post",
  generateBundle(_, bundle) {
    const page = bundle["index.html"];
    if (page?.type !== "asset") return;
    this.emitFile({ type: "asset", fileName: "gridsmith.html", source: page.source });
    delete bundle["index.html"];
  },
};

/** What each `--mode` builds besides the site. */
const MODES: Record<string, UserConfig> = {
  // The page as one file, with its modules and its font inside.
  single: { plugins: [viteSingleFile(), nameSingleFile], build: { emptyOutDir: false, copyPublicDir: false } },
  // The engine without the page, as the global `engine`, for its own tests and for the measurements.
  engine: {
    build: {
      outDir: "pkg",
      lib: { entry: "src/engine/index.ts", formats: ["iife"], name: "engine", fileName: () => "engine.js" },
    },
  },
};

export default defineConfig(({ mode }) => ({
  // Relative addresses let the site stand in any folder of any host.
  base: "./",
  // A page that is opened from the disk cannot start a worker that is a module.
  worker: { format: "iife" },
  test: { include: ["src/**/*.test.ts"] },
  ...MODES[mode],
}));
