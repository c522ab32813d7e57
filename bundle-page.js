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

const script = await build({
  ...small,
  entryPoints: ['page/main.js'],
  bundle: true,
  format: 'esm',
  plugins: [stylesAsText],
  write: false,
});
const files = {
  'page/bundle/main.js': script.outputFiles[0].text,
  'page/bundle/shared.css': await stylesOf('page/shared/base.css', 'page/shared/parts.css'),
};

mkdirSync('page/bundle', { recursive: true });
for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else if (readFileSync(path, 'utf8') !== text) throw new Error(`${path} is stale: run \`npm run bundle\``);
}
