// Makes the next picture of a room from the last, as `Room::apply` does in the protocol's crate.

/** @import { Room, RoomChange } from '../messages.js' */

/**
 * @template Item
 * @template {keyof Item} Key
 * @param {Key} key
 * @param {Item[]} [items]
 * @param {Item[]} [changed]
 * @param {Item[Key][]} [gone]
 */
function patched(key, items = [], changed = [], gone = []) {
  const kept = items.filter((item) => !gone.includes(item[key]));
  // A Map keeps a key at its first place, with its last value.
  return [...new Map([...kept, ...changed].map((item) => [item[key], item])).values()];
}

/** @type {(room: Room, change: RoomChange) => Room} */
export function changedRoom(room, change) {
  const tables = patched('game', room.tables, change.tables, change.goneTables);
  return {
    ...(change.rest ?? room),
    members: patched('id', room.members, change.members, change.goneMembers),
    former: patched('id', room.former, change.former, change.goneFormer),
    tables,
    closing: patched('game', room.closing, change.closing, change.goneClosing),
    finished: patched('game', room.finished, change.finished, change.goneFinished),
    playing: tables.find(({ game }) => game === change.playing),
    games: change.games,
  };
}
