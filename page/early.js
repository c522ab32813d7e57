// A small classic script, which runs before the first paint and while the page's large one is still on its way.

import { language } from './shared/language.js';
import { remembered } from './shared/storage.js';

const root = document.documentElement;
const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);

// So that a dark page never flashes white.
const system = matchMedia('(prefers-color-scheme: dark)');
const applyTheme = () =>
  (root.dataset.theme = remembered.get('theme') ?? (system.matches ? 'dark' : 'light'));
system.addEventListener('change', applyTheme);
applyTheme();

// So that the words come beside the script, and not after it.
const link = { rel: 'modulepreload', href: new URL(`words-${language}.js`, src).href };
document.head.append(Object.assign(document.createElement('link'), link));

// So that the room's line is open by then. `shared/line.js` takes it over.
if (root.dataset.page === 'room')
  window.earlySocket = new WebSocket(new URL('../../rooms', src).href.replace(/^http/, 'ws'));
