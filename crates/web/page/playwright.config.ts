import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

function found(named: string | undefined, command: string): string {
  return named ?? execSync(`${command} || true`).toString().trim();
}

const chromium = {
  permissions: ["clipboard-read", "clipboard-write"],
  launchOptions: {
    executablePath: found(process.env.CHROMIUM, "command -v chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  },
};

/** This channel drives a stock Firefox over WebDriver BiDi, so Playwright's own is not needed. */
const firefox = {
  browserName: "firefox" as const,
  channel: "moz-firefox",
  // It cannot yet be told to emulate these.
  colorScheme: null,
  contextOptions: { reducedMotion: null, forcedColors: null, contrast: null },
  launchOptions: {
    executablePath: found(process.env.FIREFOX, "command -v firefox-esr || command -v firefox"),
  },
};

export default defineConfig({
  projects: [
    { name: "chromium", testDir: "tests", use: chromium },
    { name: "firefox", testDir: "tests", testMatch: "main-paths.spec.ts", use: firefox },
    { name: "tools", testDir: "tools", use: chromium },
  ],
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1440, height: 1000 } },
});
