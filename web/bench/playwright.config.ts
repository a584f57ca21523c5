import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

// The measurements have the tests' browser and server.
export default defineConfig({
  ...tests,
  testDir: ".",
  timeout: 0,
  webServer: [tests.webServer ?? []].flat().map((server) => ({ ...server, cwd: ".." })),
});
