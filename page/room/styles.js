// Style sheets that a room's page needs only for a while.

import { assetUrl } from '../shared/address.js';
import { html } from '../shared/dom.js';

/**
 * @param {string[]} files
 * @param {AbortSignal} [signal] takes them away again
 */
export const loadStyles = (files, signal) =>
  Promise.all(
    files.map(
      (file) =>
        new Promise((resolve, reject) => {
          const link = html('link', {
            rel: 'stylesheet',
            href: assetUrl(file),
            onload: resolve,
            onerror: reject,
          });
          document.head.append(link);
          signal?.addEventListener('abort', () => link.remove());
        }),
    ),
  );
