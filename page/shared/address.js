// The site may lie under a sub-path. So the server names paths from the site's root, such as `/r/CODE`.

/** The folder of this version's files, which lies in the root. The script is one folder further down. */
const ASSETS = new URL('..', import.meta.url);
const ROOT = new URL('..', ASSETS);

/** @param {string} file one of the page's, such as `icon.svg` */
export const assetUrl = (file) => new URL(file, ASSETS).href;

/** @param {string} path from the site's root */
export const siteUrl = (path) => new URL(`.${path}`, ROOT).href;

/** On the user's own computer, the site's root is this secret path. Its program holds their tokens and fleets. */
export const homePath = /\/home\/[\da-f]{32}(?=\/$)/.exec(ROOT.pathname)?.[0];

/** This page's own path from the site's root. */
export const pagePath = `/${location.pathname.slice(ROOT.pathname.length).replace(/\/$/, '')}`;

/** The code in an address such as `/r/CODE`, without the marks that a sentence adds to a link. */
export const codeOfPage = () => /\w*/.exec(pagePath.split('/')[2].toUpperCase())?.[0] ?? '';
