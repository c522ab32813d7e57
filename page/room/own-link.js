// A member's own link, with which they move to another device.

/** @import { Visit } from './visit.js' */
import { openDialog } from '../shared/dialog.js';
import { html } from '../shared/dom.js';
import { request } from '../shared/failure.js';
import { icon } from '../shared/icons.js';
import { copyable, qrCode } from '../shared/invitation.js';
import { room as t } from '../shared/words.js';
import { likelyLink } from './invitation.js';

/** @param {Visit} visit */
export function showOwnLink(visit) {
  const path = `/r/${visit.room.code}`;
  const content = html('div', { class: 'stack own-link' }, html('span', { class: 'spinner' }));
  const closed = new AbortController();
  const secret = html('p', { class: 'warning bad' }, icon('lock'), t('ownLinkSecret'));
  const dialog = openDialog(t('ownLink'), html('p', {}, t('ownLinkNote')), secret, content);
  dialog.addEventListener('close', () => closed.abort());

  /** @param {string} key */
  async function show(key) {
    closed.abort();
    // The server may know a better address than this page's own.
    const { answer } = await request(
      `/invitation?link=${encodeURIComponent(likelyLink(visit.room))}`,
      undefined,
      path,
    );
    const link = `${answer?.link ?? likelyLink(visit.room)}#place=${key}`;
    const qr = (await request('/qr', { link }, path)).answer?.qr;
    content.replaceChildren(qr ? qrCode(qr) : '', copyable(t('ownLink'), link));
  }

  visit.listen(({ ownLink, room, refused }) => {
    if (ownLink) show(ownLink.key);
    if (refused) dialog.close();
    // It may be the first word of a new dial.
    if (room) visit.send({ ownLink: true });
  }, closed.signal);
  visit.send({ ownLink: true });
}
