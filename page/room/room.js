// The page behind a room's link.

import lesson from '../lesson/lesson.css';
import { codeOfPage, homePath } from '../shared/address.js';
import { useStyles } from '../shared/styles.js';
import { createEntry } from './entry.js';
import { membershipOf, newToken, remember } from './membership.js';
import { showRoom } from './page.js';
import room from './room.css';

export function showRoomPage() {
  useStyles([room, lesson]);
  const code = codeOfPage();
  const path = `/r/${code}`;
  const place = new URLSearchParams(location.hash.slice(1)).get('place');
  // So that the address is safe to share.
  history.replaceState(history.state, '', location.pathname);
  // A link that is pasted into this tab loads no new page.
  addEventListener('hashchange', () => location.reload());

  function asThisBrowser() {
    const known = membershipOf(path);
    const token = known?.token ?? newToken();
    // Before there is a name, so that a second tab at the door is the same visitor.
    if (!known) remember({ path, token });
    return { token, linkKey: place ?? known?.moving?.linkKey };
  }

  showRoom({ code, path, ...(!homePath && asThisBrowser()) }, (visit, redraw) =>
    createEntry(visit, code, redraw),
  );
}
