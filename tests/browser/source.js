// The binary serves only the bundle. A test that calls one of the page's modules takes it from the checkout.

import { fileURLToPath } from 'node:url';

const PAGE = new URL('../../page/', import.meta.url);
const lent = new WeakSet();

/** As `page.evaluate`, where a function may import from `/source/`. Those are copies, with a state of their own. */
export async function withSource(page, run, argument) {
  if (!lent.has(page)) {
    lent.add(page);
    await page.route('**/source/**', (route) =>
      route.fulfill({ path: fileURLToPath(new URL(route.request().url().split('/source/')[1], PAGE)) }),
    );
  }
  return page.evaluate(run, argument);
}
