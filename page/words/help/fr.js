// How to play Battleship, in French.

export const battleshipRules = {
  sea: 'Chacun cache cinq navires dans la même mer. Ils peuvent se superposer.',
  round:
    'À chaque tour, chacun choisit une case. Tous les tirs tombent ensemble, sur toutes les flottes sauf celle du tireur.',
  volleyRound:
    'À chaque tour, chacun choisit jusqu’à {count} cases. Tous les tirs tombent ensemble, sur toutes les flottes sauf celle du tireur.',
  PICKED: 'Votre tir. Il est définitif et attend les autres.',
  OUTCOME_HIT: 'Touché : 10 points par navire. Ceux qui le coulent se partagent 30 de plus.',
  OUTCOME_TOO_LATE: 'Trop tard : un navire est là, mais cette case est déjà touchée.',
  OUTCOME_MISS: 'À l’eau. Un navire coulé compte comme de l’eau.',
  others:
    'L’eau sombre a déjà reçu un tir, et un pavillon montre de qui au dernier tour. Là où les tirs se groupent, un navire est proche.',
  damage: 'Votre navire est touché ici.',
  end: 'La partie finit quand il reste au plus une flotte.',
  titles:
    'Il y a deux titres : survivant et meilleur score. Chaque flotte est alors dévoilée et vérifiée : un tricheur n’a aucun titre.',
  CHOSEN: 'Une case choisie. Appuyez encore dessus pour la reprendre.',
  partyTable: 'Une partie courte à toute table, en général à deux tirs par tour.',
  party:
    'Tous apprennent quels navires coulent, mais pas où. Un joueur coulé tire encore en fantôme : il peut avoir le meilleur score, mais pas être survivant.',
  stormRound:
    'À chaque tour, chacun choisit où tirer. Tous les tirs tombent ensemble, sur toutes les flottes sauf celle du tireur.',
  waves:
    'Il y a trois vagues de quatre tours. La première donne un tir par tour. La deuxième en donne deux, et les points comptent double. La troisième en donne trois, et ils comptent triple.',
  weapons:
    'Trois de vos navires portent une arme. Elle sert une fois, à la place des tirs d’un tour. Gardée pour une vague suivante, elle rapporte plus, mais elle coule avec son navire.',
  strike: '(porte-avions) : neuf tirs, sur un carré de 3 × 3.',
  broadside: '(cuirassé) : cinq tirs, en ligne ou en colonne.',
  sonar:
    '(sous-marin) : aucun tir. Dans un carré de 5 × 5, vous seul apprenez où les autres flottes ont des parties intactes.',
  wrecks:
    'Quand un navire coule, tous voient son épave, et les points qu’il a donnés s’ajoutent aux scores publics. Ceux des navires à flot restent secrets jusqu’à la fin : celui qui mène ne gagne pas forcément.',
  fog: 'Un téléphone qui dort entre dans la brume : la partie continue, et les coups portés à sa flotte comptent à son retour.',
  wreck: 'Une épave : un navire a coulé ici.',
  CONTACT: 'Écho : votre sonar a trouvé un navire ici.',
  FOG: 'Peut encore changer : une flotte dans la brume n’a pas répondu.',
  ghosts:
    'Un joueur coulé tire encore en fantôme : il peut avoir le meilleur score, mais pas être survivant.',
  stormEnd: 'La partie finit après le tour 12, ou quand il reste au plus une flotte.',
  classic: 'Une longue chasse, en général à un tir par tour. Un joueur coulé sort, et garde son score.',
  chart: 'Sur la carte',
  otherRules: 'Autres règles',
  volley:
    'À plusieurs tirs, choisissez des cases différentes et faites feu ; vous pouvez en choisir moins. Vos cases sont tirées juste avant la fin du temps. Chaque tir compte séparément.',
  keys: 'Clavier : flèches pour bouger, Entrée pour placer ou tirer, R pour tourner, Suppr pour reprendre, Échap pour lâcher, + et − pour zoomer.',
  volleyKeys: 'À plusieurs tirs, Entrée choisit une case, Retour arrière reprend la dernière et F fait feu.',
  weaponKeys: '1, 2 et 3 prennent une arme, les flèches la déplacent et R tourne une bordée.',
};
