// A room's big screen. It never uses a player's token, so it shows only what is public.

import { createWakeLock } from '../node/ability.js';
import { codeOfPage } from '../shared/address.js';
import { adoptTokenOfLink } from './membership.js';
import { showRoom } from './page.js';

const code = codeOfPage();
const path = `/tv/${code}`;
document.documentElement.classList.add('big-screen', 'tv');
// Nobody touches it all evening, so it would go dark.
createWakeLock()(true);
showRoom({ code, path, token: adoptTokenOfLink(path) });
