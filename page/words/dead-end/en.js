// The words of an address that leads nowhere, in English.

export const deadEnd = {
  nowhere: 'This address leads nowhere',
  why: 'The link may be cut short, or its game may be gone.',
  cannotOpen: 'This page cannot be opened',
  home: 'Go to the home page',
  printedAddress: 'Open the whole address that broadside printed, or an invitation’s link.',
};
