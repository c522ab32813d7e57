// A room's big screen. It never uses a player's token, so it shows only what is public.

import lesson from '../lesson/lesson.css';
import { createWakeLock } from '../node/ability.js';
import { codeOfPage } from '../shared/address.js';
import { every } from '../shared/dom.js';
import { useStyles } from '../shared/styles.js';
import { membershipOf } from './membership.js';
import { showRoom } from './page.js';
import room from './room.css';
import tv from './tv.css';

const PAGE_MS = 8000;

export function showTv() {
  useStyles([room, tv, lesson]);
  const code = codeOfPage();
  const path = `/tv/${code}`;
  document.documentElement.classList.add('big-screen', 'tv');
  // Nobody touches it all evening, so it would go dark.
  createWakeLock()(true);
  // Nor does anybody scroll it, so a list that is too long turns its own pages.
  every(PAGE_MS, () => {
    for (const list of document.querySelectorAll('.hall :is(.members, .tally-panel > div), .tables ol')) {
      const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
      list.scrollTo({ top: isAtEnd ? 0 : list.scrollTop + 0.8 * list.clientHeight });
    }
  });
  showRoom({ code, path, token: membershipOf(path)?.token });
}
