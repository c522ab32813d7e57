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
  others:
    'Dark water has been fired at, and a flag shows by whom in the last round. Where shots cluster, a ship is near.',
  damage: 'Your ship is damaged here.',
  end: 'The game ends when at most one fleet is afloat.',
  titles:
    'There are two titles: survivor and top scorer. Every fleet is then opened and checked, and a cheat holds neither.',
  CHOSEN: 'A cell that you have chosen. Press it again to take it back.',
  partyTable: 'A short game at any table, usually with two shots a round.',
  party:
    'Everybody learns which ships sink, but not where. A player who is sunk fires on as a ghost, and can be top scorer, but not survivor.',
  stormRound:
    'Each round, everybody chooses where to fire. All shots land at once, on every fleet but the shooter’s own.',
  waves:
    'There are three waves of four rounds. The first gives one shot a round. The second gives two, and points count twice. The third gives three, and points count three times.',
  weapons:
    'Three of your ships carry a weapon. Use it once, in place of a round’s shots. Kept for a later wave it is worth more, but it sinks with its ship.',
  strike: '(carrier): nine shots, on a square of 3 × 3.',
  broadside: '(battleship): five shots, in a row or a column.',
  sonar:
    '(submarine): no shot. In a square of 5 × 5, you alone learn where other fleets have undamaged parts.',
  wrecks:
    'When a ship sinks, everybody sees its wreck, and the points that it gave join the public scores. Points from ships afloat stay secret until the end, so the leader need not be the winner.',
  fog: 'A phone that sleeps goes into fog: play goes on, and the hits on its fleet count when it is back.',
  wreck: 'A wreck: a ship sank here.',
  CONTACT: 'Contact: your sonar found a ship here.',
  FOG: 'May still change: a fleet in fog has yet to answer.',
  ghosts: 'A player who is sunk fires on as a ghost, and can be top scorer, but not survivor.',
  stormEnd: 'The game ends after round 12, or when at most one fleet is afloat.',
  classic: 'A long hunt, usually with one shot a round. A player who is sunk is out, and keeps their score.',
  chart: 'On the chart',
  otherRules: 'Other rules',
  volley:
    'With several shots, choose different cells and press Fire; fewer is allowed. What you have chosen is fired just before the time runs out. Each shot scores by itself.',
  keys: 'Keys: arrows move, Enter places or fires, R turns a ship, Delete takes it back, Escape lets go, + and − zoom.',
  volleyKeys: 'With several shots, Enter chooses a cell, Backspace takes the last back, and F fires.',
  weaponKeys: '1, 2 and 3 take a weapon, the arrows move it, and R turns a broadside.',
};
