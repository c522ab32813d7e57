// Says when the link is down, the node cannot save, or the node has stopped for good.

/** @import { Table } from '../messages.js' */
/** @import { LinkState } from './link.js' */
import { button, html, showList } from './dom.js';
import { describeFailure } from './failure.js';
import { common as t } from './words.js';

/** @returns {(link: LinkState, table?: Table, trouble?: string) => void} draws it. `trouble` is the room's, and gives way to the game's. */
export function mountBanner() {
  const element = html('div', { class: 'banners', role: 'alert' });
  document.body.append(element);
  return (link, table, trouble) => {
    const { stopped, remedies = [] } = link;
    const unsaved = table?.cannotSave ? t('cannotSave') : trouble;
    const wait = !link.up || table?.reconnecting ? t('reconnecting') : unsaved;
    showList(element, stopped || wait ? [{ stopped, remedies, wait }] : [], () =>
      stopped
        ? html(
            'p',
            { class: 'banner bad' },
            describeFailure(stopped),
            ...remedies.map(({ label, act }) => button('', act, label)),
          )
        : html('p', { class: 'banner' }, html('span', { class: 'spinner' }), wait),
    );
  };
}
