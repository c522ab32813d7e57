// The page behind a room's link.

import { codeOfPage } from '../shared/address.js';
import { createEntry } from './entry.js';
import { adoptTokenOfLink, newToken, remember } from './membership.js';
import { showRoom } from './page.js';

const code = codeOfPage();
const path = `/r/${code}`;
const known = adoptTokenOfLink(path);
const token = known ?? newToken();
// Before there is a name, so that a second tab at the door is the same visitor.
if (!known) remember({ path, token });
showRoom({ code, path, token }, createEntry);
