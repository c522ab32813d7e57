import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error('Chromium is not on PATH: install it, or set CHROMIUM to the program');
  return found;
}

export default defineConfig({
  outputDir: '../../test-results',
  testMatch: process.env.BENCH ? '*.bench.js' : '*.spec.js',
  reporter: 'list',
  forbidOnly: true,
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    locale: 'en-GB',
    viewport: { width: 1280, height: 800 },
    reducedMotion: 'reduce',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--disable-background-networking',
        '--disable-sync',
        '--host-resolver-rules=MAP *.broadside.test 127.0.0.1',
      ],
    },
  },
});
