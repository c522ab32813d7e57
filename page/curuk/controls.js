// The five buttons, the buttons 1 and 2, and the keys and hands that stand for them.

/** @import { Mark } from './board.js' */
/** @import { CurukMove as Move, Hand, Target, TurnOpened as Turn } from '../messages.js' */
/** @import { Press } from './selection.js' */
import { announce } from '../shared/announcer.js';
import { html, set, setText } from '../shared/dom.js';
import { asKey } from '../shared/language.js';
import { isTyping } from '../shared/keys.js';
import { click } from '../shared/sound.js';
import { curuk as t } from '../shared/words.js';
import { fingers, handsOf } from './game.js';
import { changeText } from './phrases.js';
import { Selection, isHand } from './selection.js';

/** @type {Hand[]} */
const HANDS = ['HAND_LEFT', 'HAND_RIGHT'];
/** @type {Target[]} */
const TARGETS = ['TARGET_THEIR_LEFT', 'TARGET_THEIR_RIGHT', 'TARGET_MY_OTHER'];
/** @type {Press[]} */
const PRESSES = [...HANDS, ...TARGETS, 1, 2];
/** By their place as well as their sign, since some layouts need Shift for a digit.
 * @type {Record<string, Press>}
 */
const GIVE_KEYS = { 1: 1, 2: 2, Digit1: 1, Digit2: 2 };
/** After a move nothing can be pressed for this long, or a double tap would press whatever comes next. */
const REST_MS = 500;

/**
 * @param {(move: Move, ply: number) => void} onMove
 * @param {() => void} redraw
 * @param {AbortSignal} [signal] ends its listener on the window
 */
export function createControls(onMove, redraw, signal) {
  let selection = new Selection();
  /** Under the mouse, or reached by the keyboard. @type {Press | undefined} */
  let pointed;
  /** Why the last press did nothing. */
  let complaint = '';
  let resting = false;

  const buttons = PRESSES.map((each) =>
    html(
      'button',
      {
        type: 'button',
        class: 'button press',
        onclick: () => press(each),
        onpointermove: ({ pointerType }) => pointerType === 'mouse' && point(each),
        onfocus: ({ target }) => target.matches(':focus-visible') && point(each),
        onpointerleave: () => point(),
        onblur: () => point(),
      },
      typeof each === 'number' ? String(each) : t(each),
      ' ',
      html('small'),
    ),
  );
  const element = html(
    'div',
    { class: 'presses', role: 'group', 'aria-label': t('controls') },
    ...buttons.slice(0, 5),
  );
  const gives = html(
    'div',
    { class: 'gives', role: 'group', 'aria-label': t('chooseGive') },
    ...buttons.slice(5),
  );

  const question = () => (selection.target ? t('chooseGive') : selection.hand && t('chooseTarget'));

  /** @param {Press} [each] */
  function point(each) {
    if (pointed === each) return;
    pointed = each;
    redraw();
  }

  /** @param {Press} [each] */
  function press(each) {
    const { turn } = selection;
    if (!each || resting) return;
    const refusal = selection.refusal(each);
    complaint = refusal ? t(asKey(refusal)) : '';
    if (refusal) {
      announce(complaint);
    } else {
      const move = selection.press(each);
      click();
      if (move && turn) makeMove(move, turn.ply);
      else announce(question() ?? t('controls'));
    }
    redraw();
  }

  /** @type {(move: Move, ply: number) => void} */
  function makeMove(move, ply) {
    [selection, pointed, resting] = [new Selection(), undefined, true];
    setTimeout(() => {
      resting = false;
      redraw();
    }, REST_MS);
    onMove(move, ply);
  }

  /** The press that tapping one of the four hands stands for.
   * @param {number} [hand]
   */
  function pressAt(hand) {
    const { turn, hand: chosen } = selection;
    if (!turn || hand === undefined) return undefined;
    if (turn.position.players[hand >> 1].fleet !== turn.position.toMove) return TARGETS[hand & 1];
    return chosen && chosen !== HANDS[hand & 1] ? 'TARGET_MY_OTHER' : HANDS[hand & 1];
  }

  addEventListener(
    'keydown',
    (event) => {
      const { key, code, repeat, altKey, ctrlKey, metaKey } = event;
      if (!selection.turn || repeat || altKey || ctrlKey || metaKey) return;
      if (!element.isConnected || isTyping(event) || document.querySelector('dialog[open]')) return;
      if (key === 'Escape') {
        selection.clear();
        complaint = '';
        redraw();
      }
      const [left, right, down] = selection.hand ? TARGETS : HANDS;
      /** @type {Record<string, Press | undefined>} */
      const keys = {
        ArrowLeft: left,
        ArrowRight: right,
        ArrowDown: down,
        ...(selection.target && GIVE_KEYS),
      };
      const pressed = keys[key] ?? keys[code];
      if (pressed) event.preventDefault();
      press(pressed);
    },
    { signal },
  );

  /** What a press would do, or why it is not allowed.
   * @param {Press} each
   */
  function outcome(each) {
    const [{ move, kind, after, illegal } = {}] = selection.choices(each);
    const before = selection.turn?.position;
    if (illegal && selection.refusal(each) === illegal) return t(asKey(illegal));
    if (isHand(each) || !move || !after || !before) return '';
    const [from, to] = handsOf(before, before.toMove, move);
    if (kind === 'MOVE_KIND_ATTACK') return changeText(before, after, to);
    if (kind === 'MOVE_KIND_MERGE') return `${t('merge')} → ${fingers(after, to)}`;
    const shared = `${fingers(after, from & ~1)} + ${fingers(after, from | 1)}`;
    if (typeof each === 'number') return shared;
    return move.give ? `${t('revive')}…` : `${t('revive')} → ${shared}`;
  }

  /** @type {(hand: number) => Mark | undefined} */
  function markAt(hand) {
    const each = pressAt(hand);
    if (!each || selection.refusal(each)) return undefined;
    if (isHand(each)) return { state: selection.hand ? 'chosen' : 'ready' };
    return { state: 'target', text: outcome(each) };
  }

  /**
   * Draws the buttons, and says what the rest of the page should show.
   * @param {Turn} [turn] another ply starts a new choice
   * @param {Move} [advice]
   */
  function draw(turn, advice) {
    // A link that comes back tells the same turn again, which must not undo half a choice.
    if (turn?.ply !== selection.turn?.ply) [selection, complaint] = [new Selection(turn), ''];
    const { hand, target } = selection;
    /** @type {unknown[]} */
    const advised = !advice ? [] : hand === advice.hand ? [advice.target, advice.give] : [advice.hand];
    PRESSES.forEach((each, index) => {
      set(buttons[index], {
        'aria-disabled': Boolean(selection.refusal(each)),
        'aria-pressed': isHand(each) ? each === hand : each === target || undefined,
        'data-advised': advised.includes(each),
      });
      setText(/** @type {Element} */ (buttons[index].lastChild), outcome(each));
    });
    const asking = Boolean(target);
    if (!asking && gives.contains(document.activeElement)) buttons[0].focus({ preventScroll: true });
    const appears = asking && gives.hidden;
    gives.hidden = !asking;
    if (appears) buttons[5].focus({ preventScroll: true });

    const marks = Object.fromEntries(
      [0, 1, 2, 3].map((each) => [each, markAt(each)]).filter(([, mark]) => mark),
    );
    const preview = pointed && selection.completed(pointed)?.after;
    return { marks, preview, question: question(), complaint };
  }

  return {
    element,
    gives,
    draw,
    /** @param {number} hand */
    onPress: (hand) => press(pressAt(hand)),
    /** @param {number} [hand] */
    onPoint: (hand) => point(pressAt(hand)),
    isResting: () => resting,
  };
}
