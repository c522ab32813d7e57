// What a page shows only for a while, and may have gone before a slow machine asks about it.

/** From now on, notes each text that `selector` shows. The result gives them so far, for `expect.poll`. */
export async function recordTexts(page, selector) {
  const texts = await page.evaluateHandle((selector) => {
    const texts = new Set();
    new MutationObserver(() => {
      for (const { textContent } of document.querySelectorAll(selector)) texts.add(textContent);
    }).observe(document, { subtree: true, childList: true, characterData: true });
    return texts;
  }, selector);
  return () => texts.evaluate((texts) => [...texts]);
}
