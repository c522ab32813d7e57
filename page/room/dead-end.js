// The page for an address that leads nowhere.

import { pagePath, siteUrl } from '../shared/address.js';
import { html } from '../shared/dom.js';
import { describeFailure, ownFailure, request } from '../shared/failure.js';
import { mountHeader } from '../shared/header.js';
import { remembered } from '../shared/storage.js';
import { useStyles } from '../shared/styles.js';
import { deadEnd as t } from '../shared/words.js';
import { doorway } from './doorway.js';
import { helpFor } from './game-views.js';
import room from './room.css';

export async function showDeadEnd() {
  useStyles([room]);
  const { failure } = document.body.dataset;
  const header = mountHeader(() => helpFor(undefined));
  /** A user's own front page has a secret address, which the server tells nobody. */
  const { answer: site } = await request('/site', undefined, '');
  const home = site ? '/' : remembered.get('home');
  // The bare address is all that a user can type from memory.
  if (!site && home && pagePath === '/') location.replace(siteUrl(home));
  header.linkHome(home);
  document.body.append(
    doorway(
      html('h2', {}, failure ? t('cannotOpen') : t('nowhere')),
      html('p', {}, failure ? describeFailure(ownFailure(failure)) : t('why')),
      home
        ? html('a', { class: 'button primary', href: siteUrl(home) }, t('home'))
        : html('p', {}, t('printedAddress')),
    ),
  );
}
