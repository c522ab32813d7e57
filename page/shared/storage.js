// What the browser remembers. It may refuse to, and the page works all the same.

/**
 * All that is in local storage, and the key of each. The key carries the version of its format, so a new format
 * takes a new key. Those without a version are the first release's.
 */
export const KEYS = {
  name: 'name',
  language: 'language',
  theme: 'theme',
  muted: 'muted',
  seats: 'seats',
  rooms: 'rooms-1',
  drafts: 'drafts-1',
  choices: 'choices-1',
  home: 'home-1',
  tips: 'tips-1',
};

/**
 * @template {string} Name
 * @param {() => Storage} area
 * @param {(name: Name) => string} keyOf
 */
function store(area, keyOf) {
  return {
    /** @type {(name: Name) => any} */
    get(name) {
      try {
        return JSON.parse(area().getItem(keyOf(name)) ?? 'null') ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** @type {(name: Name, value: unknown) => boolean} whether it is stored */
    set(name, value) {
      try {
        area().setItem(keyOf(name), JSON.stringify(value ?? null));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const remembered = store(
  () => localStorage,
  (/** @type {keyof KEYS} */ name) => KEYS[name],
);
export const rememberedInTab = store(
  () => sessionStorage,
  (/** @type {string} */ name) => name,
);
