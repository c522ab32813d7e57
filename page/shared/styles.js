// Each page and each game has styles of its own, which would clash with another's.

/**
 * @param {string[]} sources
 * @param {AbortSignal} [signal] takes them away again
 */
export function useStyles(sources, signal) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(sources.join(''));
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  signal?.addEventListener('abort', () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
  });
}
