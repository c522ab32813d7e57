// Whether this browser can hold a seat itself, and how it keeps its screen on meanwhile.

import { openStore } from './seat-store.js';

/** The shortest module that there is. A browser may have WebAssembly, and yet refuse to compile. */
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

const tryParts = async () => Promise.all([WebAssembly.compile(EMPTY_MODULE), openStore()]);

export const canHoldSeats = () =>
  tryParts().then(
    () => true,
    () => false,
  );

/** Only on HTTPS and on localhost. Elsewhere a phone falls asleep, and outside a storm the round waits for it. */
export const canStayAwake = () => 'wakeLock' in navigator;

/** @returns {(isWanted: boolean) => void} keeps the screen on, or lets it go off */
export function createWakeLock() {
  let isWanted = false;
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let changes = Promise.resolve();

  async function follow() {
    if (!isWanted) return lock?.release();
    if (document.hidden || lock?.released === false) return;
    // A low battery may refuse it.
    lock = await navigator.wakeLock?.request('screen').catch(() => undefined);
  }
  const update = () => void (changes = changes.then(follow));
  // Hiding a page releases its lock, and some browsers grant one only after a touch.
  for (const event of ['visibilitychange', 'click']) document.addEventListener(event, update);

  return (wanted) => {
    isWanted = wanted;
    update();
  };
}
