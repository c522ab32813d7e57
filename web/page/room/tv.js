// A room's big screen. It never uses a player's token, so it shows only what is public.

import { adoptTokenOfLink, codeOfPage } from './membership.js';
import { showRoom } from './page.js';

const code = codeOfPage();
const path = `/tv/${code}`;
document.documentElement.classList.add('big-screen', 'tv');
showRoom({ code, path, token: adoptTokenOfLink(path) });
