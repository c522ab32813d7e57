// Where every page begins. The server's HTML says which it is.

import { showFrontPage } from './front/front.js';
import { showDeadEnd } from './room/dead-end.js';
import { showReplayPage } from './room/replay.js';
import { showRoomPage } from './room/room.js';
import { showTv } from './room/tv.js';
import { showStandings } from './standings/standings.js';

/** @type {Record<string, () => unknown>} */
const PAGES = {
  front: showFrontPage,
  room: showRoomPage,
  tv: showTv,
  standings: showStandings,
  replay: showReplayPage,
  'dead-end': showDeadEnd,
};

PAGES[document.documentElement.dataset.page ?? '']();
