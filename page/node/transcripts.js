// Transcripts that never pass through the site: one to download, and one to audit.

/** @import { Replay } from '../messages.js' */
/** @import { Failure } from '../types.js' */
import { html } from '../shared/dom.js';
import { failureFrom, loadCore } from './core.js';

/** Long enough for any browser to have begun the download. */
const LINK_MS = 60_000;

/** @type {(game: string, transcript: Uint8Array) => void} */
export function downloadTranscript(game, transcript) {
  const href = URL.createObjectURL(new Blob([transcript.slice()], { type: 'application/octet-stream' }));
  html('a', { href, download: `${game}.transcript` }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_MS);
}

/** @type {(file: File) => Promise<{replay: Replay} | {error: Failure}>} */
export async function auditFile(file) {
  try {
    const core = await loadCore();
    const bytes = await file.slice(0, core.bytes_to_read()).arrayBuffer();
    return { replay: JSON.parse(core.replay(new Uint8Array(bytes))) };
  } catch (thrown) {
    return { error: failureFrom(thrown) };
  }
}
