// The options of a game. The test in node/src/options/page.rs writes this from the table.

export const OPTIONS = /** @type {const} */ ({
  game: { name: 'game', scope: 'BothGames', kind: 'words', choices: ['battleship', 'curuk'] },
  rules: { name: 'rules', scope: 'Battleship', kind: 'words', choices: ['classic', 'party', 'storm'] },
  players: { name: 'players', scope: 'OpenSeats', kind: 'number', choices: [2, 3, 4, 5, 6, 7, 8, 9, 10] },
  side: { name: 'side', scope: 'Battleship', kind: 'number', choices: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26] },
  shots: { name: 'shots', scope: 'Battleship', kind: 'number', choices: [0, 1, 2, 3, 4, 5] },
  turnSeconds: { name: 'turnSeconds', scope: 'Battleship', kind: 'seconds', choices: [0, 10, 20, 30, 60, 120] },
  clockSeconds: { name: 'clockSeconds', scope: 'Curuk', kind: 'seconds', choices: [30, 60, 180, 300, 600, 1800, 86400] },
  graceSeconds: { name: 'graceSeconds', scope: 'BothGames', kind: 'seconds', choices: [20, 45, 120, 300] },
  cutoff: { name: 'cutoff', scope: 'Curuk', kind: 'switch', choices: [] },
});
