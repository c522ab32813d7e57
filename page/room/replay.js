// The page of a replay that the server has audited.

import { mountBanner } from '../shared/banner.js';
import { request } from '../shared/failure.js';
import { mountReplayHeader } from '../shared/replay-links.js';
import { helpFor, helpInGame, showReplay } from './game-views.js';

export async function showReplayPage() {
  const { answer, error } = await request('/data');
  await mountReplayHeader(error ? helpFor : helpInGame, answer);
  if (error) return mountBanner()({ up: false, stopped: error });
  showReplay(answer);
}
