// Loads node/browser, which holds every rule, cipher and check of this device's node.

/** @import { Failure } from '../types.js' */
import { assetUrl } from '../shared/address.js';
import * as core from './module/core.js';

const MODULE = assetUrl('node/module/core.wasm');
const GONE = 410;
const RETRY_MS = 1000;

/** @typedef {typeof core} Core */

/** @type {Promise<Core> | undefined} */
let loading;

/** @returns {Promise<ArrayBuffer>} once the site can be reached */
async function download() {
  for (;;) {
    const response = await fetch(MODULE).catch(() => undefined);
    const bytes = response?.ok && (await response.arrayBuffer().catch(() => undefined));
    if (bytes) return bytes;
    // The site has been upgraded.
    if (response?.status === GONE) location.reload();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Fails only in a browser that cannot run the module. */
export const loadCore = () =>
  (loading ??= download()
    .then((bytes) => core.default({ module_or_path: bytes }))
    .then(() => core));

/** The module throws a failure as JSON. Anything else that is thrown is a fault.
 * @type {(thrown: unknown) => Failure}
 */
export const failureFrom = (thrown) =>
  typeof thrown === 'string' ? JSON.parse(thrown) : { code: 'other', message: String(thrown) };
