// The lesson that loops while people gather, in English.

export const lesson = {
  title: '{rules} in brief',
  step: 'Step {step} of {steps}',
  shot: 'Pick a cell. Your one shot lands there on every other fleet.',
  sink: 'Hit? Fire next to it, and sink the ship for a bonus.',
  waves: 'Three waves, each with more shots and points. The top score wins.',
  weapons: 'Three weapons, once each. Use one before its ship sinks!',
  wrecks: 'A wreck shows who scored. The rest is secret to the end.',
  ghost: 'Fleet sunk? Fire on as a ghost, and go for the top score.',
  out: 'Lose all five ships and you are out. Stay afloat, or score the most.',
  you: 'You',
  miss: 'miss',
  sunk: 'sunk!',
  rounds: 'Rounds {first}–{last}',
  strike: 'Air strike',
  broadside: 'Broadside',
  sonar: 'Sonar',
  survivor: 'Survivor',
  topScorer: 'Top scorer',
};
