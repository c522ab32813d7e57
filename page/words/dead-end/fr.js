// The words of an address that leads nowhere, in French.

/** @type {typeof import('./en.js').deadEnd} */
export const deadEnd = {
  nowhere: 'Cette adresse ne mène nulle part',
  why: 'Le lien est peut-être incomplet, ou sa partie n’existe plus.',
  cannotOpen: 'Impossible d’ouvrir cette page',
  home: 'Aller à l’accueil',
  printedAddress: 'Ouvrez l’adresse complète que broadside a affichée, ou le lien d’une invitation.',
};
