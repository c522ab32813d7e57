// Writes page/bundle, which the binary serves: `npm run bundle`. With --check, it fails if that is stale.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build, transform } from 'esbuild';

/** As `browserslist` in package.json. */
const target = ['chrome111', 'edge111', 'firefox121', 'safari16.4', 'ios16.4'];
const small = { target, minify: true, charset: /** @type {const} */ ('utf8') };

/** @param {string[]} files */
const stylesOf = async (...files) =>
  (await transform(files.map((file) => readFileSync(file, 'utf8')).join(''), { ...small, loader: 'css' }))
    .code;

/** @type {import('esbuild').Plugin} */
const stylesAsText = {
  name: 'styles as text',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await stylesOf(path),
      loader: 'text',
    })),
};

/** @type {(entry: string, format?: import('esbuild').Format) => Promise<string>} */
async function scriptOf(entry, format = 'esm') {
  const options = { ...small, entryPoints: [entry], bundle: true, format, plugins: [stylesAsText] };
  return (await build({ ...options, write: false })).outputFiles[0].text;
}

const files = {
  'page/bundle/early.js': await scriptOf('page/early.js', 'iife'),
  'page/bundle/main.js': await scriptOf('page/main.js'),
  'page/bundle/words-en.js': await scriptOf('page/words/en.js'),
  'page/bundle/words-fr.js': await scriptOf('page/words/fr.js'),
  'page/bundle/words-id.js': await scriptOf('page/words/id.js'),
  'page/bundle/shared.css': await stylesOf('page/shared/base.css', 'page/shared/parts.css'),
};

mkdirSync('page/bundle', { recursive: true });
for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else if (readFileSync(path, 'utf8') !== text) throw new Error(`${path} is stale: run \`npm run bundle\``);
}
