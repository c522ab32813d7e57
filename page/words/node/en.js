// The words of a node in the browser, in English.

export const ownNode = {
  question: 'Who keeps your fleet secret?',
  device: 'This device',
  deviceNote: 'Nobody else can peek. Keep the page open while you play.',
  deviceInStorm: 'Nobody else can peek. If it sleeps, you miss turns, and play goes on.',
  site: 'The site',
  siteNote: 'Your phone may sleep, but the site could peek.',
  mustBeKept: 'This browser cannot keep a fleet, so the site keeps yours.',
  mustBeOwn: 'On this site, your own device keeps your fleet. Keep the page open while you play.',
  cannotPlay:
    'This browser cannot keep a fleet, and this site keeps none, so you can only watch. Try another browser.',
  playHere: 'Play here',
  giveUp: 'Give up this game',
  giveUpAsk: 'Give up this game? Your fleet is out for good, and you can play the next one.',
  keepOnSite: 'Let the site keep my fleet',
  check: 'Check a game’s transcript',
  checkNote: 'Pick the file, or drop it on this page. It stays on your device.',
};

export const ownNodeFailures = {
  otherTab: 'You are playing in another tab now.',
  fleetLost:
    'This device does not have your fleet. If another has it, play there. If not, it is lost: nobody has cheated, and you can play the next game.',
  noOwnNode: 'This browser cannot keep a fleet, so it cannot play this game.',
  storageFull:
    'This browser cannot save your fleet: its storage is full or out of order. Free some space, and the game goes on.',
  beyondLog: 'The site has lost a part of this game, so play has stopped.',
  notTranscript: 'That file is not a transcript.',
  transcriptEdited: 'This transcript was changed or cut short, so it proves nothing about any player.',
};
