// The bar at the top of every page.

import { assetUrl, siteUrl } from './address.js';
import { openDialog } from './dialog.js';
import { button, html, set } from './dom.js';
import { dropStrayTaps } from './double-tap.js';
import { icon, iconButton } from './icons.js';
import { LANGUAGES, language, switchLanguage } from './language.js';
import { hideBoardBehind } from './presence.js';
import { click, isMuted, onSoundAllowed, toggleSound } from './sound.js';
import { remembered } from './storage.js';
import { common as t } from './words.js';

function soundButton() {
  const element = iconButton('sound', t('sound'), () => {
    toggleSound();
    click();
    draw();
  });
  const draw = () => {
    element.replaceChildren(icon(isMuted() ? 'muted' : 'sound'));
    set(element, { 'aria-pressed': !isMuted() });
  };
  draw();
  return element;
}

/** A browser allows sound only after a press, and nobody would think of pressing a big screen. */
function soundRequest() {
  const element = button('primary sound-request', () => element.remove(), icon('sound'), t('allowSound'));
  onSoundAllowed(() => element.remove());
  return element;
}

function themeButton() {
  const { dataset } = document.documentElement;
  const element = iconButton('moon', t('dark'), () => {
    dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark';
    remembered.set('theme', dataset.theme);
    draw();
  });
  const draw = () => set(element, { 'aria-pressed': dataset.theme === 'dark' });
  draw();
  return element;
}

function chooseLanguage() {
  const choices = Object.entries(LANGUAGES).map(([code, name]) => {
    const choice = button('', () => switchLanguage(code), name);
    set(choice, { lang: code, 'aria-pressed': code === language });
    return choice;
  });
  openDialog(t('language'), html('div', { class: 'stack' }, ...choices));
}

/**
 * Puts the bar at the top of the page. Every page does so once.
 * @param {() => Node[]} help builds the rules of the game
 */
export function mountHeader(help) {
  dropStrayTaps();
  const brand = html(
    'a',
    { class: 'brand' },
    html('img', { src: assetUrl('icon.svg'), alt: '' }),
    html('span', {}, 'broadside'),
  );
  const openHelp = () => hideBoardBehind(openDialog(t('help'), ...help()));
  const sound = soundButton();
  document.body.prepend(
    html(
      'header',
      { class: 'top' },
      html('h1', {}, brand),
      document.documentElement.matches('.big-screen') && !isMuted() && soundRequest(),
      sound,
      themeButton(),
      iconButton('globe', t('language'), chooseLanguage),
      iconButton('help', t('help'), openHelp),
    ),
  );
  return {
    /** @param {HTMLElement} link */
    addLink: (link) => sound.before(link),
    /** @param {string | undefined} href the front page, for those who have one */
    linkHome: (href) => set(brand, { href: href && siteUrl(href), title: href && t('home') }),
  };
}

/** A button for the bar, whose label a phone leaves out.
 * @type {(symbol: import('./icons.js').IconName, label: string, onclick: () => void) => HTMLElement}
 */
export function wayOut(symbol, label, onclick) {
  const element = button('way-out', onclick, icon(symbol), html('span', {}, label));
  set(element, { 'aria-label': label, title: label });
  return element;
}
