import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

function findChromium() {
  // The shell comes first: a whole Chromium builds a window for each visitor, even when it is headless.
  const candidates = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'].flatMap(
    (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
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
  // Each test has servers and visitors of its own, and spends part of its time waiting for them.
  fullyParallel: true,
  workers: process.env.BENCH ? 1 : 3,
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
        // Each page that has been pressed plays sound, if only silence, which costs less in large buffers.
        '--audio-buffer-size=8192',
        '--disable-gpu',
        '--disable-quic',
        '--disable-background-networking',
        '--disable-sync',
        '--host-resolver-rules=MAP *.broadside.test 127.0.0.1',
      ],
    },
  },
});
