// The page of a replay that the server has audited.

import { mountBanner } from '../shared/banner.js';
import { request } from '../shared/failure.js';
import { mountReplayHeader } from '../shared/replay-links.js';
import { help } from './help.js';
import { showReplay } from './replay-view.js';

const { answer, error } = await request('/data');
await mountReplayHeader(help, answer);
if (error) mountBanner()({ up: false, stopped: error });
else showReplay(answer);
