// Line icons on a 24 x 24 grid.

import { siteUrl } from './address.js';
import { button, html, set, svg } from './dom.js';

const SPEAKER = 'M4 9v6h4l5 4V5L8 9z';
const RING = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18';

const PATHS = {
  sound: `${SPEAKER}M16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12`,
  muted: `${SPEAKER}M17 10l4 4m0-4-4 4`,
  moon: 'M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10',
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2M12 17v.1`,
  close: 'M6 6l12 12M18 6 6 18',
  check: 'm5 13 4 4L19 7',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  turn: 'M20 12a8 8 0 1 1-3-6.2L20 9m0-5v5h-5',
  back: 'M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  dice: 'M4 4h16v16H4zM8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1',
  eye: 'M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6',
  more: 'M5 12v.1M12 12v.1M19 12v.1',
  heat: 'M12 3c1 5 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 2-5l2 2c1-3 0-6 2-9',
  aim: 'M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14M12 2v6m0 8v6M2 12h6m8 0h6',
  flag: 'M5 21V4h14l-3 4.5 3 4.5H5',
  strike: 'M12 2l2 7 8 5v2l-8-2-.5 5 2.5 2v1l-4-1-4 1v-1l2.5-2-.5-5-8 2v-2l8-5z',
  broadside: 'M2 16h20l-3 5H5zM6 16v-5m6 5v-5m6 5v-5M6 7V5m6 2V3m6 4V5',
  sonar: 'M21 12a9 9 0 1 1-4-7.5M16.5 12A4.5 4.5 0 1 1 12 7.5M12 12l8-7',
  fog: 'M7 19a4.5 4.5 0 0 1-1-9 6 6 0 0 1 12 0 4.5 4.5 0 0 1-1 9z',
  screen: 'M3 5h18v11H3zM8 20h8m-4-4v4',
  anchor: 'M12 3a2 2 0 1 0 0 4 2 2 0 0 0 0-4m0 4v14M8 11h8M4 14c1 9 15 9 16 0',
  star: 'm12 3 2.7 6 6.3.6-4.8 4.3 1.4 6.4-5.6-3.4-5.6 3.4 1.4-6.4L3 9.6 9.3 9z',
  ghost: 'M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1',
  shield: 'M12 3 4 6c0 7 2 12 8 15 6-3 8-8 8-15zM9 12l2 2 4-4',
  warning: 'M12 3 2 20h20zM12 10v4m0 3v.1',
  home: 'M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10',
  chat: 'M4 4h16v12H10l-6 5z',
  people: 'M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20c0-8 14-8 14 0M16 4c4 1 4 6 0 7m2 3c2 1 4 3 4 6',
  send: 'M3 11 21 3l-7 18-3-8zM11 13 21 3',
  share: 'M12 15V3M8 7l4-4 4 4M5 12v9h14v-9',
  download: 'M12 3v12m-4-4 4 4 4-4M5 20h14',
  lock: 'M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4',
  first: 'M6 5v14M18 5l-8 7 8 7z',
  previous: 'm15 5-7 7 7 7',
  play: 'm7 4 13 8-13 8z',
  pause: 'M8 5v14M16 5v14',
  next: 'm9 5 7 7-7 7',
  last: 'M18 5v14M6 5l8 7-8 7z',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true }, svg('path', { d: PATHS[name] }));

/** @type {(element: SVGElement, name: IconName) => void} makes an icon another */
export const changeIcon = (element, name) => element.firstElementChild?.setAttribute('d', PATHS[name]);

/** @type {(name: IconName, label: string, onclick: () => void) => HTMLButtonElement} */
export function iconButton(name, label, onclick) {
  const element = button('square', onclick, icon(name));
  set(element, { 'aria-label': label, title: label });
  return element;
}

/** @type {(name: IconName, label: string, path: string) => HTMLAnchorElement} */
export const iconLink = (name, label, path) =>
  html('a', { class: 'button square', href: siteUrl(path), 'aria-label': label, title: label }, icon(name));
