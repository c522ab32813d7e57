// The lesson that loops while people gather, in French.

export const lesson = {
  title: '{rules} en bref',
  step: 'Étape {step} sur {steps}',
  shot: 'Choisissez une case. Votre tir y tombe sur toutes les autres flottes.',
  sink: 'Touché ? Tirez à côté, et coulez le navire pour un bonus.',
  waves: 'Trois vagues : plus de tirs, plus de points. Le meilleur score gagne.',
  weapons: 'Trois armes, une fois chacune. Elles coulent avec leur navire !',
  wrecks: 'Une épave montre qui a marqué. Le reste est secret jusqu’à la fin.',
  ghost: 'Flotte coulée ? Tirez encore en fantôme, et visez le meilleur score.',
  out: 'Cinq navires perdus, et vous sortez. Restez à flot, ou marquez le plus.',
  you: 'Vous',
  miss: 'à l’eau',
  sunk: 'coulé !',
  rounds: 'Tours {first}–{last}',
  strike: 'Raid aérien',
  broadside: 'Bordée',
  sonar: 'Sonar',
  survivor: 'Survivant',
  topScorer: 'Meilleur score',
};
