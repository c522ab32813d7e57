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
  others: 'D’autres ont tiré ici. Là où leurs tirs se groupent, un navire est proche.',
  damage: 'Votre navire est touché ici.',
  end: 'La partie finit quand il reste au plus une flotte. Il y a deux titres : survivant et meilleur score. Chaque flotte est alors dévoilée et vérifiée : un tricheur n’a aucun titre.',
  volleyTitle: 'Plusieurs tirs par tour',
  CHOSEN: 'Une case choisie. Appuyez encore dessus pour la reprendre.',
  volley:
    'Une partie peut en permettre jusqu’à cinq. Choisissez des cases différentes et faites feu ; vous pouvez en choisir moins. Vos cases sont tirées juste avant la fin du temps. Chaque tir compte séparément.',
  partyTitle: 'Règles de fête',
  partyTable: 'Une partie courte à toute table, en général à deux tirs par tour.',
  party:
    'Tous apprennent quels navires coulent, mais pas où. Un joueur coulé tire encore en fantôme : il peut avoir le meilleur score, mais pas être survivant.',
  keys: 'Clavier : flèches pour bouger, Entrée pour placer ou tirer, R pour tourner, Suppr pour reprendre, Échap pour lâcher, + et − pour zoomer.',
  volleyKeys: 'À plusieurs tirs, Entrée choisit une case, Retour arrière reprend la dernière et F fait feu.',
};
