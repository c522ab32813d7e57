// The page for an address that leads nowhere.

import { pagePath, siteUrl } from '../shared/address.js';
import { html } from '../shared/dom.js';
import { describeFailure, ownFailure, request } from '../shared/failure.js';
import { mountHeader } from '../shared/header.js';
import { language } from '../shared/language.js';
import { remembered } from '../shared/storage.js';
import en from '../words/dead-end/en.js';
import fr from '../words/dead-end/fr.js';
import id from '../words/dead-end/id.js';
import { doorway } from './doorway.js';
import { helpFor } from './game-views.js';

const words = { en, fr, id }[language];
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
    html('h2', {}, failure ? words.cannotOpen : words.nowhere),
    html('p', {}, failure ? describeFailure(ownFailure(failure)) : words.why),
    home
      ? html('a', { class: 'button primary', href: siteUrl(home) }, words.home)
      : html('p', {}, words.printedAddress),
  ),
);
