// The ways into the room: its link, its QR code, its code and its big screen's address.

/** @import { Room } from '../messages.js' */
/** @import { Invitation } from '../types.js' */
/** @import { Visit } from './visit.js' */
import { homePath, siteUrl } from '../shared/address.js';
import { button, html, panel, showList } from '../shared/dom.js';
import { request } from '../shared/failure.js';
import { icon, iconButton } from '../shared/icons.js';
import { copyFrom, copyable, loopbackWarning, otherAddresses, qrCode } from '../shared/invitation.js';
import { common, room as t } from '../shared/words.js';

/** @type {Invitation | undefined} */
let answered;
/** @type {Promise<unknown> | undefined} */
let asking;
/** A host's line names the game that waits for its players, so a new one needs a new answer.
 * @type {string | undefined}
 */
let openGame;

/** At home the page's own address is a secret.
 * @param {Room} room
 */
export const likelyLink = ({ code, link = '' }) => (homePath ? link : siteUrl(`/r/${code}`));

/** The server draws the QR code, and may know a better link than this page's own.
 * @type {(room: Room, redraw: () => void) => Invitation}
 */
function invitationTo(room, redraw) {
  const [{ code, playing }, link] = [room, likelyLink(room)];
  const waiting = playing?.open ? playing.game : undefined;
  if (answered && waiting === openGame) return answered;
  asking ??= request(`/invitation?link=${encodeURIComponent(link)}`, undefined, `/r/${code}`).then(
    ({ answer }) => {
      [answered, openGame, asking] = [answer, waiting, undefined];
    },
  );
  asking.then(() => answered && redraw());
  return answered ?? { link, qr: [] };
}

/** As a person would type it, and broken only before the room's own part.
 * @param {string} link
 */
const spoken = (link) =>
  link
    .replace(/^https?:\/\//, '')
    .split(/(?=\/(?:r|tv)\/)/)
    .flatMap((part) => [part, html('wbr')]);

/** @param {string[]} rows */
const qrPlace = (rows) => (rows.length ? qrCode(rows) : html('div', { class: 'qr' }));

/** @param {string} code */
const codeCard = (code) =>
  html('p', { class: 'room-code' }, html('small', {}, t('code')), html('b', {}, code));

/** @type {(invitation: Invitation, code: string) => HTMLElement} */
function card({ link, qr, line, others = [], loopbackOnly }, code) {
  const input = html('input', {
    readonly: true,
    value: link,
    'aria-label': common('link'),
    onfocus: () => input.select(),
  });
  // It fails when the player changes their mind.
  const share = () => navigator.share({ title: 'broadside', url: link }).catch(() => {});
  const tv = link.replace(/\/r\/(\w+)$/, '/tv/$1');
  return html(
    'div',
    { class: 'stack' },
    loopbackOnly && loopbackWarning(),
    html(
      'div',
      { class: 'room-link' },
      input,
      button('', () => copyFrom(input), icon('copy'), t('copyLink')),
      'share' in navigator && iconButton('share', t('share'), share),
    ),
    html(
      'div',
      { class: 'scan' },
      qrPlace(qr),
      html(
        'div',
        { class: 'stack' },
        codeCard(code),
        html(
          'p',
          { class: 'note' },
          t('onTv'),
          ' ',
          html('a', { href: homePath ? tv : siteUrl(`/tv/${code}`), target: '_blank' }, ...spoken(tv)),
        ),
      ),
    ),
    line && copyable(common('line'), line),
    others.length > 0 && otherAddresses(others),
  );
}

/** To be read from a sofa.
 * @type {(invitation: Invitation, code: string) => HTMLElement}
 */
const poster = ({ link, qr, loopbackOnly }, code) =>
  html(
    'div',
    { class: 'room-poster' },
    qrPlace(qr),
    html(
      'div',
      {},
      codeCard(code),
      html('p', { class: 'address' }, ...spoken(link)),
      loopbackOnly && loopbackWarning(),
    ),
  );

/**
 * @param {Visit} visit
 * @param {boolean} [onTv]
 */
export function createInvitation(visit, onTv) {
  const content = html('div');
  function draw() {
    const { code } = visit.room;
    showList(content, [invitationTo(visit.room, draw)], (invitation) =>
      (onTv ? poster : card)(invitation, code),
    );
  }
  return { element: panel('invite', onTv ? t('joinIn') : common('invite'), content), draw };
}
