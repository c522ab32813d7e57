import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';

test('the page’s files total under 300 KB', () => {
  const folder = fileURLToPath(new URL('../../web/page', import.meta.url));
  const files = readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name)))
    .filter((entry) => entry.isFile());
  expect(files.length).toBeGreaterThan(0);
  expect(files.reduce((total, file) => total + file.size, 0)).toBeLessThan(300_000);
});
