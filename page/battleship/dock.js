// Ten boats: each ship lying horizontally and vertically.

/** @import { ShipClass } from '../messages.js' */
/** @import { Draft, Grip } from './draft.js' */
import { html, panel, set } from '../shared/dom.js';
import { battleship as t } from '../shared/words.js';
import { shipName, shipPicture } from './ships.js';

/**
 * @param {ShipClass[]} classes
 * @param {(held: Grip, byKeys: boolean) => void} choose
 * @param {(event: PointerEvent, held: Grip) => void} press
 */
export function createDock(classes, choose, press) {
  const boats = [false, true].flatMap((vertical) =>
    classes.map(({ ship, length }) => {
      const held = { ship, vertical, grip: 0 };
      const element = html(
        'button',
        {
          type: 'button',
          class: vertical ? 'boat vertical' : 'boat horizontal',
          'aria-label': t(vertical ? 'vertical' : 'horizontal', { ship: shipName(ship) }),
          onclick: (event) => choose(held, event.detail === 0),
          onpointerdown: (event) => press(event, { ...held, grip: Math.floor((length - 1) / 2) }),
        },
        shipPicture(ship, length, vertical),
        !vertical && html('span', {}, shipName(ship)),
      );
      return { ship, vertical, element };
    }),
  );

  return {
    element: panel(
      'dock',
      t('dock'),
      html('div', { class: 'boats' }, ...boats.map(({ element }) => element)),
    ),
    /** @type {(draft: Draft, held?: Grip) => void} */
    draw(draft, held) {
      for (const { ship, vertical, element } of boats) {
        element.classList.toggle('launched', Boolean(draft.find(ship)));
        set(element, { 'aria-pressed': held?.ship === ship && held.vertical === vertical });
      }
    },
    focusNext: (/** @type {Draft} */ draft) => boats.find(({ ship }) => !draft.find(ship))?.element.focus(),
  };
}
