// This browser's seats, in IndexedDB. Of the tabs in one room, only the last to claim it may use them.

const DATABASE = 'broadside';
const FORMAT = 1;
/** By then a seat's game is long over, and its secrets are public. */
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

const thisTab = crypto.getRandomValues(new Uint32Array(4)).join();

/** Another tab has claimed the room. */
export class Displaced extends Error {}

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** A browser closes the database when its data are cleared, and it is then opened again. */
export function openStore() {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, FORMAT);
    request.onupgradeneeded = () => {
      for (const name of ['claims', 'seats'])
        request.result.createObjectStore(name).createIndex('date', 'date');
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return opened;
}

/**
 * Resolves when the transaction is on disk. One that is aborted on purpose fails as `Displaced`.
 * @template Result
 * @param {(claims: IDBObjectStore, seats: IDBObjectStore) => Result} work
 * @returns {Promise<Result>}
 */
async function transact(work) {
  try {
    const transaction = (await openStore()).transaction(['claims', 'seats'], 'readwrite', {
      durability: 'strict',
    });
    const result = work(transaction.objectStore('claims'), transaction.objectStore('seats'));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error ?? new Displaced());
    });
  } catch (error) {
    if (!(error instanceof Displaced)) opened = undefined;
    throw error;
  }
}

/** @param {IDBObjectStore} store */
function forgetOld(store) {
  const old = store.index('date').getAllKeys(IDBKeyRange.upperBound(Date.now() - KEPT_MS));
  old.onsuccess = () => old.result.forEach((key) => store.delete(key));
}

/** @param {string} room its code */
export function seatsOfRoom(room) {
  /** @param {IDBObjectStore} claims */
  const putClaim = (claims) => claims.put({ tab: thisTab, date: Date.now() }, room);

  const writeClaim = () =>
    transact((claims, seats) => {
      putClaim(claims);
      [claims, seats].forEach(forgetOld);
    });
  let claimed = Promise.resolve();

  /**
   * @template Result
   * @param {(seats: IDBObjectStore) => Result} work undone unless the room is still this tab's
   */
  async function ifClaimed(work) {
    // A claim that found the storage full has left an earlier tab's in its place.
    await (claimed = claimed.catch(writeClaim));
    return transact((claims, seats) => {
      const claim = claims.get(room);
      claim.onsuccess = () => {
        if (!claim.result) putClaim(claims);
        else if (claim.result.tab !== thisTab) claims.transaction.abort();
      };
      return work(seats);
    });
  }

  return {
    claim: () => (claimed = writeClaim()),
    checkClaim: () => ifClaimed(() => {}),
    /** @type {(token: string) => Promise<Uint8Array | undefined>} by the token of its ticket */
    load: async (token) => (await ifClaimed((seats) => seats.get(token))).result?.seat,
    /** @type {(token: string, seat: Uint8Array) => Promise<unknown>} */
    save: (token, seat) => ifClaimed((seats) => seats.put({ seat, date: Date.now() }, token)),
  };
}

/** @typedef {ReturnType<typeof seatsOfRoom>} SeatStore */
