// The words of a node in the browser, in French.

export const ownNode = {
  question: 'Qui garde votre flotte secrète ?',
  device: 'Cet appareil',
  deviceNote: 'Personne d’autre ne peut regarder. Laissez la page ouverte pendant la partie.',
  deviceInStorm:
    'Personne d’autre ne peut regarder. S’il dort, vous manquez des tours, et la partie continue.',
  site: 'Le site',
  siteNote: 'Votre téléphone peut dormir, mais le site pourrait regarder.',
  mustBeKept: 'Ce navigateur ne peut pas garder de flotte : le site garde donc la vôtre.',
  mustBeOwn: 'Sur ce site, votre appareil garde votre flotte. Laissez la page ouverte pendant la partie.',
  cannotPlay:
    'Ce navigateur ne peut pas garder de flotte, et ce site n’en garde aucune : vous ne pouvez que regarder. Essayez un autre navigateur.',
  playHere: 'Jouer ici',
  giveUp: 'Renoncer à cette partie',
  giveUpAsk:
    'Renoncer à cette partie ? Votre flotte en sort pour de bon, et vous pourrez jouer la prochaine.',
  keepOnSite: 'Confier ma flotte au site',
  check: 'Vérifier la transcription d’une partie',
  checkNote: 'Choisissez le fichier, ou déposez-le sur cette page. Il reste sur votre appareil.',
};

export const ownNodeFailures = {
  otherTab: 'Vous jouez maintenant dans un autre onglet.',
  fleetLost:
    'Cet appareil n’a pas votre flotte. Si un autre l’a, jouez sur celui-là. Sinon, elle est perdue : personne n’a triché, et vous pourrez jouer la prochaine partie.',
  noOwnNode: 'Ce navigateur ne peut pas garder de flotte : il ne peut donc pas jouer cette partie.',
  storageFull:
    'Ce navigateur ne peut pas enregistrer votre flotte : son stockage est plein ou en panne. Libérez de la place, et la partie reprend.',
  beyondLog: 'Le site a perdu un morceau de cette partie : le jeu s’est arrêté.',
  notTranscript: 'Ce fichier n’est pas une transcription.',
  transcriptEdited: 'Cette transcription a été modifiée ou tronquée : elle ne prouve rien sur aucun joueur.',
};
