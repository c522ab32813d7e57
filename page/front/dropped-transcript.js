// On the front page: a transcript that is picked or dropped is audited and replayed right there.

/** @import { Replay, Settings } from '../messages.js' */
import { auditFile } from '../node/transcripts.js';
import { html } from '../shared/dom.js';
import { complaint } from '../shared/failure.js';
import { wayOut } from '../shared/header.js';
import { common, ownNode as t } from '../shared/words.js';
import { showReplay } from '../room/game-views.js';

/**
 * @param {{addLink: (link: HTMLElement) => void}} header
 * @param {(settings: Settings) => void} onReplay the replay has taken the page's place
 */
export function createTranscriptCheck(header, onReplay) {
  const alert = html('div', { role: 'alert' });
  const picker = html('input', { type: 'file', onchange: () => check(picker.files?.[0]) });
  const element = html(
    'div',
    { class: 'panel transcript-check' },
    html('label', { class: 'field' }, html('span', {}, t('check')), picker),
    html('p', { class: 'note' }, t('checkNote')),
    alert,
  );
  let isBusy = false;

  /** @param {Replay} replay */
  function showInstead(replay) {
    element.closest('main')?.remove();
    history.pushState(null, '');
    addEventListener('popstate', () => location.reload());
    header.addLink(wayOut('home', common('home'), () => history.back()));
    onReplay(replay.joined.settings);
    showReplay(replay);
  }

  /** @param {File | undefined} file */
  async function check(file) {
    if (!file || isBusy) return;
    isBusy = true;
    alert.replaceChildren(html('span', { class: 'spinner' }));
    const audited = await auditFile(file);
    if ('replay' in audited) return showInstead(audited.replay);
    [isBusy, picker.value] = [false, ''];
    alert.replaceChildren(complaint(audited.error));
    alert.scrollIntoView({ block: 'nearest' });
  }

  for (const type of /** @type {const} */ (['dragover', 'drop'])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') check(event.dataTransfer.files[0]);
    });
  }
  return element;
}
