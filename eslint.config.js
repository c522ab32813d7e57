import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/', 'test-results/', '.ci/tools/', 'web/page/node/module/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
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
  { files: ['tests/browser/**'], languageOptions: { globals: globals.node } },
];
