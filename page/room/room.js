// The page behind a room's link.

import { codeOfPage } from '../shared/address.js';
import { request } from '../shared/failure.js';
import { createEntry } from './entry.js';
import { membershipOf, newToken, remember } from './membership.js';
import { showRoom } from './page.js';

const code = codeOfPage();
const path = `/r/${code}`;
const { place, name, host } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
// So that the address is safe to share.
history.replaceState(history.state, '', location.pathname);
// A link that is pasted into this tab loads no new page.
addEventListener('hashchange', () => location.reload());

/** Only the user's own program answers, and only with the owner's token. */
const owner = host ? (await request('/owner', { pass: host }, path)).answer?.token : undefined;
const known = membershipOf(path)?.token;
const token = owner ?? known ?? newToken();
// Before there is a name, so that a second tab at the door is the same visitor.
if (token !== known) remember({ path, token });
const linkKey = place ?? membershipOf(path)?.moving?.linkKey;
showRoom({ code, path, token, linkKey }, (visit, redraw) => createEntry(visit, code, name, redraw));
