// Who is in the room, and what the owner can do about each.

/** @import { Room, RoomMember, RoomRequest } from '../messages.js' */
/** @import { Visit } from './visit.js' */
import { homePath } from '../shared/address.js';
import { canHoldSeats } from '../node/ability.js';
import { confirmFirst, openDialog } from '../shared/dialog.js';
import { button, html, panel, set, setText, showList } from '../shared/dom.js';
import { botAdder, field } from '../shared/fields.js';
import { designFlag } from '../shared/flags.js';
import { icon, iconButton } from '../shared/icons.js';
import { asKey } from '../shared/language.js';
import { remembered } from '../shared/storage.js';
import { common, ownNode, room as t, start } from '../shared/words.js';
import { showOwnLink } from './own-link.js';
import { leaveRoom } from './seat-link.js';
import { askToDrop } from './steering.js';
import { isPlayer, ownMember, seatOf, trueOwner } from './visit.js';

/** @type {(member: {id: number, name: string, isScreen?: boolean}, ...tags: (string | false | undefined)[]) => HTMLElement} */
export const memberLabel = ({ id, name, isScreen }, ...tags) =>
  html(
    'span',
    { class: 'member' },
    isScreen ? icon('screen') : designFlag(id),
    html(
      'span',
      {},
      html('bdi', { title: name }, name),
      ...tags.map((tag) => tag && html('span', { class: 'tag' }, tag)),
    ),
  );

/** @type {(member: RoomMember, room: Room) => {kind: string, text: string}} */
function stateOf({ id, kind, online, ready, playsNext }, room) {
  const seat = seatOf(room, id);
  if (!online) return { kind: 'offline', text: common('offline') };
  if (seat) return { kind: '', text: seat.awaited ? common('ACTIVITY_PLACING') : t('playing') };
  if (kind === 'MEMBER_KIND_SCREEN') return { kind: '', text: common('bigScreen') };
  if (!ready) return { kind: '', text: t('notReady') };
  return playsNext || room.playing
    ? { kind: 'ready', text: common('ACTIVITY_READY') }
    : { kind: '', text: t('inLine') };
}

/** @param {Visit} visit */
const hasAllPowers = ({ you }) => you.owner && !you.standIn;

/** @type {(visit: Visit, id: number) => void} */
function manage(visit, id) {
  const { members } = visit.room;
  const member = members?.find((each) => each.id === id);
  if (!member) return;
  const { name, muted, online, kind } = member;
  const seat = seatOf(visit.room, id);
  /** @type {(label: string, request: RoomRequest, question?: string) => HTMLElement} */
  const choice = (label, request, question) =>
    button(
      '',
      () => {
        dialog.close();
        if (question) confirmFirst(question, label, () => visit.send(request));
        else visit.send(request);
      },
      label,
    );
  /** @param {string} fleet */
  function drop(fleet) {
    dialog.close();
    askToDrop(visit, fleet, t('dropFromGame'));
  }
  const dialog = openDialog(
    name,
    html(
      'div',
      { class: 'stack' },
      muted ? choice(t('unmute'), { unmute: id }) : choice(t('mute'), { mute: id }),
      online &&
        kind === 'MEMBER_KIND_PERSON' &&
        choice(t('handOver'), { handOver: id }, t('handOverAsk', { name })),
      seat && button('', () => drop(seat.fleet), t('dropFromGame')),
      choice(t('remove'), { remove: id }, t('removeAsk', { name })),
    ),
  );
}

/** @param {Visit} visit */
function rename(visit) {
  const name = html('input', { required: true, dir: 'auto', value: visit.you.name });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    dialog.close();
    remembered.set('name', name.value);
    visit.send({ rename: name.value });
  }
  const save = html('button', { class: 'button primary' }, t('rename'));
  const dialog = openDialog(
    t('rename'),
    html('form', { class: 'stack', onsubmit }, field(start('ownName'), name), save),
  );
  name.focus();
  name.select();
}

/** The question of the door again, such as for a phone that turns out to fall asleep.
 * @param {Visit} visit
 */
async function chooseKeeper(visit) {
  if (!(await canHoldSeats())) return openDialog(ownNode('question'), html('p', {}, ownNode('mustBeKept')));
  /** @type {(keeper: 'device' | 'site', kept: boolean) => HTMLElement[]} */
  function choice(keeper, kept) {
    function choose() {
      dialog.close();
      visit.send({ keepSeat: kept });
    }
    const element = button('', choose, ownNode(keeper));
    set(element, { 'aria-pressed': kept === Boolean(ownMember(visit)?.kept) });
    return [element, html('p', { class: 'note' }, ownNode(`${keeper}Note`))];
  }
  const choices = html('div', { class: 'stack' }, ...choice('device', false), ...choice('site', true));
  const dialog = openDialog(ownNode('question'), html('p', {}, t('fromNextGame')), choices);
}

/** @param {Visit} visit */
export function createMembers(visit) {
  const list = html('ol', { class: 'seats members' });
  const adder = botAdder((level) => visit.send({ addBot: level }));
  const lock = button('quiet', () => visit.send({ lock: !visit.room.locked }));
  const locked = html('p', { class: 'warning' }, icon('lock'), t('locked'));
  const lent = html('p', { class: 'warning' });
  const urging = html('p', { class: 'note urging' }, t('saveOwnLink'));
  const ownLink = button('quiet', () => showOwnLink(visit), t('ownLink'));
  const unmute = button('quiet', () => visit.send({ unmute: visit.you.member }), t('unmute'));
  const renaming = button('quiet', () => rename(visit), t('rename'));
  const leave = button(
    'quiet',
    () => confirmFirst(t('leaveAsk'), t('leave'), () => leaveRoom(visit)),
    t('leave'),
  );

  /** @param {RoomMember} member */
  function rowOf({ id, name, kind, level, kept, muted }) {
    const { you, room } = visit;
    const tags = [
      id === you.member && common('you'),
      name === trueOwner(room) && t('owner'),
      name === room.owner && name !== trueOwner(room) && t('standIn'),
      (level || kind === 'MEMBER_KIND_PROGRAM') && common('bot'),
      level && common(asKey(level)),
      kept && t('kept'),
      muted && t('muted'),
    ];
    const isYou = id === you.member;
    // All that a stand-in may do to a member is to drop their fleet.
    const fleet = you.standIn && seatOf(room, id)?.fleet;
    const hasAction = isYou
      ? room.keepsSeats && !homePath && isPlayer(visit)
      : Boolean(hasAllPowers(visit) || fleet);
    const isScreen = kind === 'MEMBER_KIND_SCREEN';
    return { id, name, isScreen, tags, isYou, isBot: Boolean(level), fleet, hasAction };
  }

  /** @param {ReturnType<typeof rowOf>} row */
  function actionFor({ id, name, isYou, isBot, fleet }) {
    if (isYou) return iconButton('shield', ownNode('question'), () => chooseKeeper(visit));
    if (fleet) return iconButton('close', t('dropNamed', { name }), () => askToDrop(visit, fleet, t('drop')));
    if (isBot) return iconButton('close', t('removeNamed', { name }), () => visit.send({ remove: id }));
    return iconButton('more', t('manage', { name }), () => manage(visit, id));
  }

  /** @param {ReturnType<typeof rowOf>} row */
  const build = (row) =>
    html(
      'li',
      { class: 'seat' },
      memberLabel(row, ...row.tags),
      html('span'),
      row.hasAction && actionFor(row),
    );

  return {
    element: panel(
      'people',
      t('members'),
      lent,
      locked,
      list,
      adder,
      urging,
      html('div', { class: 'row spread' }, renaming, ownLink, unmute, lock, leave),
    ),
    draw() {
      const { room, you } = visit;
      const members = room.members ?? [];
      showList(list, members.map(rowOf), build);
      // Drawing the state apart keeps the focus on the row's button.
      members.forEach((member, index) =>
        showList(list.children[index].children[1], [stateOf(member, room)], ({ kind, text }) =>
          html('span', { class: `state ${kind}` }, kind === 'ready' && icon('check'), text),
        ),
      );
      set(list, { 'data-many': members.length > 8, tabindex: members.length > 8 && 0 });
      setText(lock, t(room.locked ? 'unlock' : 'lock'));
      setText(lent, t('lent', { name: room.owner, owner: room.lentBy }));
      lent.hidden = !room.lentBy;
      adder.hidden = !you.owner;
      lock.hidden = !hasAllPowers(visit);
      unmute.hidden = !hasAllPowers(visit) || !ownMember(visit)?.muted;
      ownLink.hidden = !you.member || Boolean(you.displaced);
      urging.hidden = !hasAllPowers(visit) || !isPlayer(visit) || Boolean(homePath);
      locked.hidden = !room.locked;
      renaming.hidden = !isPlayer(visit);
      leave.hidden = !you.member;
    },
  };
}
