// The flags on the latest shots of others. They move from salvo to salvo, which costs less than new ones.

import { showList, svg } from '../shared/dom.js';
import { flagShapes } from '../shared/flags.js';
import { centredOn } from './cells.js';
import { whenChanged } from './changes.js';

/** @typedef {{cell: string, seat: number}[]} Salvo */

/**
 * @param {Element} layer
 * @returns {(salvo: Salvo, isMarked: (cell: string) => boolean) => void} a flag makes way for another mark
 */
export function createPennants(layer) {
  /** @type {Salvo} */
  let shots = [];
  /** @type {boolean[]} */
  let aside = [];

  const hoist = whenChanged((/** @type {Salvo} */ salvo) => {
    const seats = salvo.map(({ seat }) => seat);
    showList(layer, seats, (seat) => svg('g', {}, svg('g', { class: 'pennant' }, ...flagShapes(seat))));
    [shots, aside] = [salvo, []];
  });

  return (salvo, isMarked) => {
    hoist(salvo);
    shots.forEach(({ cell }, index) => {
      if (aside[index] === isMarked(cell)) return;
      aside[index] = isMarked(cell);
      const rank = shots.slice(0, index).filter((earlier) => earlier.cell === cell).length;
      const shift = `translate(${-4 * rank} ${4 * rank}) ${aside[index] ? 'translate(10 -11) scale(.7)' : ''}`;
      layer.children[index].setAttribute('transform', `${centredOn(cell)} ${shift} matrix(2 0 0 2 -12 -9)`);
    });
  };
}
