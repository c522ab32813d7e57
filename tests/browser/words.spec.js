import { readdirSync } from 'node:fs';
import { expect, test } from '@playwright/test';

const FOLDER = new URL('../../page/words/', import.meta.url);

/** Each key of a language, such as `common.copy`, with the blanks of its text. */
async function blanksByKey(file) {
  const { default: words } = await import(new URL(file, FOLDER));
  const entries = Object.entries(words).flatMap(([section, texts]) =>
    Object.entries(texts).map(([key, text]) => {
      expect(text.trim(), `${section}.${key} in ${file}`).not.toBe('');
      return [`${section}.${key}`, [...new Set(text.match(/\{\w+\}/g))].sort()];
    }),
  );
  return Object.fromEntries(entries);
}

test('every language has the same keys, with the same blanks', async () => {
  const english = await blanksByKey('en.js');
  expect(english['common.copy']).toEqual(['{what}']);
  const others = readdirSync(FOLDER).filter((file) => file.endsWith('.js') && file !== 'en.js');
  expect(others).toEqual(['fr.js', 'id.js']);
  for (const file of others) expect(await blanksByKey(file), file).toEqual(english);
});
