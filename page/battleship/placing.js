// Placing the fleet: by dragging, by taps alone or by keys alone.

/** @import { Placement } from '../messages.js' */
/** @import { Chart, Input } from './chart.js' */
/** @import { Grip } from './draft.js' */
/** @import { Session } from './stage.js' */
import { announce } from '../shared/announcer.js';
import { button, html, set, showList } from '../shared/dom.js';
import { icon, iconButton } from '../shared/icons.js';
import { isTyping, shortcutOf } from '../shared/keys.js';
import { click } from '../shared/sound.js';
import { battleship as t } from '../shared/words.js';
import { createDock } from './dock.js';
import { createDraft } from './draft.js';
import { followDrag } from './drag.js';
import { drawScene, shipAtSea } from './draw-scene.js';
import { shipName, shipPicture } from './ships.js';
import { launch } from './sounds.js';

/** @param {Placement} placement */
const whereItLies = ({ ship, cell, cells }) =>
  t('placedAt', { ship: shipName(ship), from: cell, to: cells?.at(-1) });

/**
 * @param {Session} session
 * @param {Chart} chart
 * @param {() => void} redraw
 */
export function createPlacing({ game, send, venue }, chart, redraw) {
  const { side, joined } = game;
  const draft = createDraft(side, joined.ships ?? [], venue.path);
  /** In hand, waiting for a cell.
   * @type {Grip | undefined}
   */
  let held;
  /** The ship last touched, which Turn and Take back act on.
   * @type {string | undefined}
   */
  let current;
  /** @type {string | undefined} */
  let pointed;
  let fromDockByKeys = false;

  /** @param {Grip | undefined} grip */
  function hold(grip) {
    held = grip;
    current = grip?.ship ?? current;
    fromDockByKeys = false;
    redraw();
  }

  /** @param {Placement} placement */
  function put(placement) {
    draft.put(placement);
    announce(whereItLies(placement));
    launch();
    hold(undefined);
  }

  function turn() {
    const { ship, cell, vertical } = draft.find(current) ?? {};
    if (held && (!ship || pointed)) held = { ...held, vertical: !held.vertical };
    else if (ship && cell) put(draft.snap({ ship, vertical: !vertical, grip: 0 }, cell));
    redraw();
  }

  function takeBack() {
    if (!current) return;
    draft.remove(current);
    announce(t('docked', { ship: shipName(current) }));
    current = undefined;
    hold(undefined);
  }

  /** @type {(press: PointerEvent, grip: Grip) => void} */
  function drag(press, grip) {
    followDrag(press, {
      start() {
        hold(grip);
        const picture = shipPicture(grip.ship, draft.lengthOf(grip.ship), grip.vertical);
        set(picture, { '--cell': `${chart.cellPixels()}px`, '--grip': grip.grip });
        return picture;
      },
      move: ({ clientX, clientY }) => input.point(chart.cellAt(clientX, clientY)),
      end(dropped) {
        if (!dropped || !held) hold(undefined);
        else if (pointed) put(draft.snap(held, pointed));
        else takeBack();
        pointed = undefined;
      },
    });
  }

  /** @satisfies {Input} */
  const input = {
    point(/** @type {string | undefined} */ cell) {
      if (cell === pointed) return;
      pointed = cell;
      if (held) redraw();
    },
    press(event, cell, point) {
      const grip = !held && draft.gripAt(cell, point);
      if (!grip) return;
      event.preventDefault();
      drag(event, grip);
    },
    choose(cell, _, point) {
      if (!held) {
        hold(draft.gripAt(cell, point?.()));
        if (held) announce(hint());
        return;
      }
      const backToDock = fromDockByKeys;
      put(draft.snap(held, cell));
      if (!backToDock) return;
      confirm.disabled = !draft.isComplete();
      if (draft.isComplete()) confirm.focus();
      else dock.focusNext(draft);
    },
  };

  /** @type {(grip: Grip, byKeys: boolean) => void} */
  function chooseBoat(grip, byKeys) {
    const again = held?.ship === grip.ship && held.vertical === grip.vertical;
    click();
    hold(again ? undefined : grip);
    if (again || !byKeys) return;
    fromDockByKeys = true;
    announce(hint());
    chart.focus();
  }

  function hint() {
    if (held) return t('holding', { ship: shipName(held.ship) });
    return t(draft.isComplete() ? 'allPlaced' : 'placeHint');
  }

  const dock = createDock(joined.ships ?? [], chooseBoat, drag);
  const turnButton = iconButton('turn', t('turn'), turn);
  const backButton = iconButton('back', t('takeBack'), takeBack);
  const random = button('grow', () => send({ suggest: true }), icon('dice'), t('random'));
  const place = () => send({ place: { ships: draft.ships() } }, ({ ships }) => ships.length === 0);
  const confirm = button('primary grow', place, t('confirm'));
  const tools = html('div', { class: 'tools' }, turnButton, backButton, random, confirm);

  addEventListener(
    'keydown',
    (event) => {
      if (!tools.isConnected || isTyping(event)) return;
      const key = shortcutOf(event);
      // The focus moves on to Confirm after the last ship, and a key that is held down would press it.
      if (key === 'Enter' && event.repeat) event.preventDefault();
      if (key === 'r') turn();
      if (key === 'Delete' || key === 'Backspace') takeBack();
      if (key === 'Escape') hold(undefined);
    },
    { signal: venue.signal },
  );

  if (venue.replaces && game.ships.length === 0 && draft.inherit(venue.replaces)) place();

  return {
    dock: dock.element,
    tools,
    input,
    hint,
    /** @param {Placement[]} ships */
    adopt(ships) {
      draft.replace(ships);
      current = undefined;
      announce(ships.map(whereItLies).join(' '));
      launch();
      hold(undefined);
    },
    draw() {
      drawScene(chart, { ships: draft.ships().map((each) => ({ ...each, held: each.ship === held?.ship })) });
      showList(chart.layers.ghost, held && pointed ? [draft.snap(held, pointed)] : [], shipAtSea);
      dock.draw(draft, held);
      turnButton.disabled = !current;
      backButton.disabled = !draft.find(current);
      confirm.disabled = !draft.isComplete();
    },
  };
}
