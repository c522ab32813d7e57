// The site may lie under a sub-path. So the server names paths from the site's root, such as `/seat/T`.

/** This file is at assets/shared/ below the root. */
const ROOT = new URL('../..', import.meta.url);

/** @param {string} path from the site's root */
export const siteUrl = (path) => new URL(`.${path}`, ROOT).href;

/** This page's own path from the site's root. */
export const pagePath = `/${location.pathname.slice(ROOT.pathname.length).replace(/\/$/, '')}`;

/** The code in an address such as `/r/CODE`, without the marks that a sentence adds to a link. */
export const codeOfPage = () => /\w*/.exec(pagePath.split('/')[2].toUpperCase())?.[0] ?? '';
