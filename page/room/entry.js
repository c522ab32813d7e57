// The door of a room: a name, and Enter.

/** @import { Failure } from '../types.js' */
/** @import { Visit } from './visit.js' */
import { createSeatChoice } from '../node/seat-choice.js';
import { siteUrl } from '../shared/address.js';
import { button, html, setText, showList } from '../shared/dom.js';
import { complaint, ownFailure } from '../shared/failure.js';
import { field, nameInput } from '../shared/fields.js';
import { asKey } from '../shared/language.js';
import { remembered } from '../shared/storage.js';
import { common, room as t, start } from '../shared/words.js';
import { doorway } from './doorway.js';
import { memberLabel } from './members.js';
import { trueOwner } from './visit.js';

const MEMBERS_SHOWN = 12;
/** Whoever is refused for one of these may still look on. */
const NO_PLACE = ['roomLocked', 'tooManyMembers'];
const NAME_IN_USE = ['memberNameOffline', 'memberNameTaken'];

/**
 * @param {Visit} visit
 * @param {string} code
 * @param {() => void} redraw
 */
export function createEntry(visit, code, redraw) {
  const name = nameInput('');
  const seatChoice = createSeatChoice();
  const title = html('h2');
  const inside = html('ul', { class: 'inside', 'aria-label': t('members') });
  const alert = html('div', { role: 'alert' });
  /** @type {Failure | undefined} */
  let refusal;
  let isAsking = false;

  /** @param {{name: string, comeBack?: boolean}} wish */
  function ask(wish) {
    if (isAsking) return;
    [refusal, isAsking] = [undefined, true];
    remembered.set('name', wish.name);
    visit.knock({ ...seatChoice.wish(), ...wish });
    redraw();
  }

  function giveUp() {
    isAsking = false;
    visit.knock();
    redraw();
  }

  /** @param {Failure} failure */
  function explain(failure) {
    const { code: why, values } = failure;
    const holder = visit.room.members?.find(
      (each) => NAME_IN_USE.includes(why) && each.name === values?.name,
    );
    const isOwner = holder && holder.name === trueOwner(visit.room);
    const comeBack = () => ask({ name: values?.name ?? '', comeBack: true });
    return html(
      'div',
      { class: 'stack' },
      complaint(failure),
      isOwner && html('p', { class: 'note' }, t('ownerComesBack')),
      holder && !holder.level && !isOwner && button('', comeBack, t('comeBack', values)),
      NO_PLACE.includes(why) && html('p', { class: 'note' }, t('wereYouHere')),
      NO_PLACE.includes(why) && html('a', { class: 'button', href: siteUrl(`/tv/${code}`) }, t('watch')),
    );
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    ask({ name: name.value.trim() });
  }

  const form = html(
    'form',
    { class: 'stack', onsubmit },
    field(t('askName'), name),
    alert,
    html('button', { class: 'button primary launch' }, t('enter')),
    seatChoice.element,
  );
  const waitingText = html('p', { role: 'status' });
  const waiting = html('div', { class: 'stack' }, waitingText, button('', giveUp, common('cancel')));

  return {
    element: doorway(title, inside, form, waiting),
    /** @returns {boolean} whether a name has been sent, and not yet answered */
    isAsking: () => isAsking,
    focus() {
      name.focus();
      name.select();
    },
    /** Shows why, and looks on again.
     * @param {Failure} failure
     */
    refuse(failure) {
      refusal = failure;
      giveUp();
    },
    draw() {
      const { isKnown, room, you } = visit;
      const { owner, members = [] } = room;
      if (isKnown) {
        seatChoice.suggest(Boolean(room.next.storm));
        seatChoice.prefetch();
      }
      const people = members.filter(({ kind }) => kind !== 'MEMBER_KIND_SCREEN');
      const invites = isKnown && people.some((member) => member.name === owner);
      setText(
        title,
        invites
          ? start('invited', { host: owner, kind: start(asKey(room.options.game)) })
          : t('room', { code }),
      );
      showList(
        inside,
        people.slice(0, MEMBERS_SHOWN).map(({ id, name }) => ({ id, name })),
        (member) => html('li', {}, memberLabel(member)),
      );
      inside.hidden = people.length === 0;
      const locked = room.locked && !isAsking ? [ownFailure('roomLocked')] : [];
      showList(alert, refusal ? [refusal] : locked, explain);
      const ownerIsOnline = members.some((member) => member.name === owner && member.online);
      const later = owner ? 'returningLater' : 'returningToNobody';
      setText(waitingText, you.returning ? t(ownerIsOnline ? 'returning' : later, { owner }) : '');
      form.hidden = Boolean(you.returning);
      waiting.hidden = !you.returning;
    },
  };
}
