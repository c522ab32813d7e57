// How to play Battleship, in English.

export const battleshipRules = {
  sea: 'Everybody hides five ships in the same sea. Ships may overlap.',
  round:
    'Each round, everybody picks one cell. All shots land at once, on every fleet but the shooter’s own.',
  volleyRound:
    'Each round, everybody chooses up to {count} cells. All shots land at once, on every fleet but the shooter’s own.',
  PICKED: 'Your pick. It is final, and waits for the others.',
  OUTCOME_HIT: 'Hit: 10 points for each ship there. Those who sink a ship share 30 more.',
  OUTCOME_TOO_LATE: 'Too late: a ship is there, but that cell was already hit.',
  OUTCOME_MISS: 'Miss: only water. A sunk ship is water too.',
  others: 'Others fired here. Where their shots cluster, a ship is near.',
  damage: 'Your ship is damaged here.',
  end: 'The game ends when at most one fleet is afloat. There are two titles: survivor and top scorer. Every fleet is then opened and checked, and a cheat holds neither.',
  volleyTitle: 'Several shots a round',
  CHOSEN: 'A cell that you have chosen. Press it again to take it back.',
  volley:
    'A game may allow up to five. Choose different cells and press Fire; fewer is allowed. What you have chosen is fired just before the time runs out. Each shot scores by itself.',
  partyTitle: 'Party rules',
  partyTable: 'A short game at any table, usually with two shots a round.',
  party:
    'Everybody learns which ships sink, but not where. A player who is sunk fires on as a ghost, and can be top scorer, but not survivor.',
  keys: 'Keys: arrows move, Enter places or fires, R turns a ship, Delete takes it back, Escape lets go, + and − zoom.',
  volleyKeys: 'With several shots, Enter chooses a cell, Backspace takes the last back, and F fires.',
};
