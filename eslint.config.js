import css from '@eslint/css';
import js from '@eslint/js';
import compat from 'eslint-plugin-compat';
import globals from 'globals';

// The page's oldest browsers are the `browserslist` of package.json. They have all of ES2022 and all the CSS of
// Baseline 2022. tsconfig.json holds the methods of objects to the same age.
const oldestCss = {
  available: 2022,
  // These came later, and are why no older browser will do.
  allowSelectors: ['has'], // Firefox 121
  allowFunctions: ['color-mix'], // Chrome 111
  allowProperties: [
    'outline', // Safari 16.4
    'paint-order', // in SVG, where every browser has it
    'user-select', // beside Safari's -webkit-user-select
    // Without these, the page loses only some polish.
    'accent-color',
    'scrollbar-width',
    'text-wrap',
    // And without these, some speed.
    'content-visibility',
    'contain-intrinsic-block-size',
  ],
};

export default [
  { ignores: ['target/', 'test-results/', '.ci/tools/', 'page/node/module/', 'page/bundle/'] },
  {
    files: ['**/*.{js,mjs}'],
    languageOptions: { globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: 'error',
      'prefer-const': 'error',
      'max-lines': ['error', 500],
      // Players' names must stay text.
      'no-restricted-properties': [
        'error',
        { property: 'innerHTML' },
        { property: 'outerHTML' },
        { property: 'insertAdjacentHTML' },
      ],
    },
  },
  { files: ['tests/browser/**/*.js', 'examples/*.mjs', '*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['page/**/*.js'],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat },
    // The page does without these where they are missing.
    settings: { polyfills: ['navigator.wakeLock'] },
    rules: { 'compat/compat': 'error' },
  },
  {
    files: ['page/**/*.css'],
    language: 'css/css',
    plugins: { css },
    rules: { 'css/use-baseline': ['error', oldestCss] },
  },
];
