// Steps, plays and scrubs through a replay. The position is kept in the address, so a refresh restores it.

import { html, set } from './dom.js';
import { icon, iconButton } from './icons.js';
import { shortcutOf } from './keys.js';
import { common as t } from './words.js';

const STEP_MS = 800;
/** Browsers limit how often the address may change. */
const SAVE_MS = 400;

/**
 * Calls `show` at once, and on every change.
 * @param {number} last positions run from 0, before the first move, to this
 * @param {(position: number) => string} describe
 * @param {(position: number, stepped: boolean) => void} show `stepped`: it went forward by one
 */
export function createScrubber(last, describe, show) {
  let position = 0;
  let playing = 0;
  let saving = 0;
  const label = html('output');
  const slider = html('input', { type: 'range', min: 0, max: last, 'aria-label': t('position') });
  const play = iconButton('play', t('play'), () => setPlaying(!playing));

  /** @param {number} wanted */
  function go(wanted) {
    const before = position;
    position = Math.max(0, Math.min(last, wanted));
    slider.value = String(position);
    label.textContent = describe(position);
    set(slider, { 'aria-valuetext': describe(position) });
    clearTimeout(saving);
    saving = setTimeout(() => history.replaceState(null, '', `#${position}`), SAVE_MS);
    if (position === last) setPlaying(false);
    show(position, position === before + 1);
  }

  /** @param {boolean} on */
  function setPlaying(on) {
    if (on && position === last) go(0);
    clearInterval(playing);
    playing = on ? setInterval(() => go(position + 1), STEP_MS) : 0;
    play.replaceChildren(icon(on ? 'pause' : 'play'));
    set(play, { 'aria-label': t(on ? 'pause' : 'play'), title: t(on ? 'pause' : 'play') });
  }

  /** @param {number} wanted */
  function jump(wanted) {
    setPlaying(false);
    go(wanted);
  }

  slider.addEventListener('input', () => jump(slider.valueAsNumber));
  addEventListener('keydown', (event) => {
    const { target } = event;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[shortcutOf(event)];
    if (step && !(target instanceof Element && target.closest('input, [role=grid], dialog')))
      jump(position + step);
  });
  play.classList.add('primary');
  go(Math.trunc(Number(location.hash.slice(1))) || 0);

  const element = html(
    'div',
    { class: 'scrubber' },
    slider,
    iconButton('first', t('first'), () => jump(0)),
    iconButton('previous', t('previous'), () => jump(position - 1)),
    play,
    iconButton('next', t('next'), () => jump(position + 1)),
    iconButton('last', t('last'), () => jump(last)),
    label,
  );
  return { element, jump };
}
