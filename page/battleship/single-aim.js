// One shot a round: a click fires, and so does a tap or Enter on the reticle.

/** @import { Aim, Gun } from './aim.js' */
import { announce } from '../shared/announcer.js';
import { button, html, setHidden, setText } from '../shared/dom.js';
import { icon } from '../shared/icons.js';
import { click } from '../shared/sound.js';
import { battleship as t } from '../shared/words.js';
import { stillFires } from './game.js';

/** @typedef {{cell: string, prompt?: string}} Reticle */

/** @type {(gun: Gun, session: import('./stage.js').Session) => Aim} */
export function createSingleAim(gun, session) {
  /** Where the reticle is. A shot is final, so a tap or Enter fires only there, and each shot uses it up.
   * @type {Reticle | undefined}
   */
  let aim;

  /** @param {Reticle | undefined} next */
  function aimAt(next) {
    if (aim?.prompt || next?.prompt) gun.redraw();
    aim = next;
    gun.point(aim?.cell);
  }

  function fire(cell = aim?.cell) {
    if (!cell || !gun.mayFire()) return;
    aimAt(undefined);
    gun.fire(cell);
  }

  const label = html('span');
  const fireButton = button('primary fire-button single', () => fire(), icon('aim'), label);

  return {
    input: {
      point: (cell) => aimAt(cell ? { cell } : undefined),
      choose(cell, by) {
        if (!gun.mayFire()) return;
        if (by === 'mouse' || cell === aim?.cell) return fire(cell);
        const prompt = t(by === 'touch' ? 'tapAgain' : 'enterAgain', { cell });
        aimAt({ cell, prompt });
        announce(prompt);
        click();
      },
    },
    buttons: [fireButton],
    chosen: () => ({ cells: [] }),
    hint: () => aim?.prompt,
    draw() {
      const aimed = aim?.prompt && aim.cell;
      setText(label, `${t('fire')} ${aimed ?? ''}`.trim());
      setHidden(fireButton, !stillFires(session.game));
      fireButton.disabled = !aimed || !gun.mayFire();
    },
  };
}
