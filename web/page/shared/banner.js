// Says when the link is down, or the node has stopped for good.

/** @import { Page, Table } from '../events.js' */
/** @import { Link } from './socket.js' */
import { html, showList } from './dom.js';
import { describeFailure } from './failure.js';
import { t } from './words.js';

/** @returns {(link: Link, table?: Table, page?: Page) => void} draws it */
export function mountBanner() {
  const element = html('div', { class: 'banners', role: 'alert' });
  document.body.append(element);
  return (link, table, page) => {
    const trouble = !link.up || table?.reconnecting;
    showList(element, trouble ? [{ stopped: link.stopped, home: page?.home }] : [], ({ stopped, home }) =>
      stopped
        ? html(
            'p',
            { class: 'banner bad' },
            describeFailure(stopped),
            home && html('a', { href: home }, t('home')),
          )
        : html('p', { class: 'banner' }, html('span', { class: 'spinner' }), t('reconnecting')),
    );
  };
}
