// Says when the link is down, or the node has stopped for good.

/** @import { Page, Table } from '../events.js' */
/** @import { LinkState } from './link.js' */
import { siteUrl } from './address.js';
import { html, showList } from './dom.js';
import { describeFailure } from './failure.js';
import { common as t } from './words.js';

/** @returns {(link: LinkState, table?: Table, page?: Page) => void} draws it */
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
            home && html('a', { href: siteUrl(home) }, t('home')),
          )
        : html('p', { class: 'banner' }, html('span', { class: 'spinner' }), t('reconnecting')),
    );
  };
}
