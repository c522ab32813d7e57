// What the browser remembers. It may refuse to, and the page works all the same.

/** @param {() => Storage} area */
function store(area) {
  return {
    /** @type {(key: string) => any} */
    get(key) {
      try {
        return JSON.parse(area().getItem(key) ?? 'null') ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** @type {(key: string, value: unknown) => void} */
    set(key, value) {
      try {
        area().setItem(key, JSON.stringify(value ?? null));
      } catch {
        // Then it lasts only as long as the page.
      }
    },
  };
}

export const remembered = store(() => localStorage);
export const rememberedInTab = store(() => sessionStorage);
