// The front page: of a site, or at home, where the user's own program keeps their places and games.

/** @import { ListedRoom, Settings } from '../messages.js' */
/** @import { Site } from '../types.js' */
import hand from '../curuk/hand.css';
import { helpFor } from '../room/game-views.js';
import { homePath } from '../shared/address.js';
import { every, html } from '../shared/dom.js';
import { describeFailure, request } from '../shared/failure.js';
import { mountHeader } from '../shared/header.js';
import { KEYS, remembered } from '../shared/storage.js';
import { useStyles } from '../shared/styles.js';
import { createTranscriptCheck } from './dropped-transcript.js';
import { createForm } from './form.js';
import { mountFrame } from './frame.js';
import front from './front.css';
import { homeLists, listedRooms, siteLists } from './lists.js';

const LISTED_EVERY_MS = 20_000;

export async function showFrontPage() {
  const replaced = new AbortController();
  useStyles([front, hand], replaced.signal);
  /** Whose rules the help tells: the game that is chosen, or a replay that has taken the page's place.
   * @type {Settings | undefined}
   */
  let settings;
  const header = mountHeader(() => helpFor(settings));
  const transcriptCheck =
    !homePath &&
    createTranscriptCheck(header, (replayed) => {
      settings = replayed;
      replaced.abort();
    });
  const lists = html('div', { class: 'stack' });
  /** @type {ListedRoom[]} */
  let listed = [];

  /** @param {import('./choices.js').Choices} choices */
  function showGame({ game, mode, rules, shots }) {
    const party = rules === 'party';
    // Only a game against bots has its rules chosen here. A new room starts on storm.
    const isStorm = rules === 'storm' || mode !== 'play';
    const battleship = isStorm ? { storm: {} } : { volleys: { party, shots: shots || (party ? 2 : 1) } };
    settings = /** @type {Settings} */ (game === 'curuk' ? { curuk: {} } : battleship);
    frame.showKind(game);
  }

  /** @param {Site} site */
  function showLists(site) {
    lists.replaceChildren(
      ...(homePath ? homeLists(site, refreshLists) : [...siteLists(), ...listedRooms(listed)]),
    );
    lists.hidden = lists.childElementCount === 0;
    document.body.classList.toggle('with-games', !lists.hidden);
  }

  async function refreshLists() {
    const latest = homePath ? (await request('/site', undefined, '')).answer : site;
    if (latest && lists.isConnected) showLists(latest);
  }

  async function refreshListed() {
    if (document.hidden) return;
    const rooms = (await request('/listed', undefined, '')).answer?.rooms ?? [];
    // A list that is in use stays as it is.
    if (JSON.stringify(rooms) === JSON.stringify(listed) || lists.matches(':focus-within')) return;
    listed = rooms;
    refreshLists();
  }

  const { answer: site, error } = await request('/site', undefined, '');
  const frame = mountFrame();
  if (error) {
    frame.show(html('p', { class: 'panel bad', role: 'alert' }, describeFailure(error)));
  } else {
    if (homePath) remembered.set('home', homePath);
    showLists(site);
    frame.show(createForm(site, showGame), html('div', { class: 'stack' }, lists, transcriptCheck));
    // Games go on, and end, in other tabs.
    document.addEventListener('visibilitychange', () => document.hidden || refreshLists());
    if (!homePath) {
      addEventListener('storage', ({ key }) => key === KEYS.rooms && refreshLists());
      refreshListed();
      every(LISTED_EVERY_MS, refreshListed, replaced.signal);
    }
  }
}
