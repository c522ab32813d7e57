// What the room asks of a visitor, or tells them, whatever the page shows. It waits behind a button in the header:
// anywhere else it would cover a control, or move one.

/** @import { Table } from '../messages.js' */
/** @import { Prompt } from './questions.js' */
/** @import { Visit } from './visit.js' */
import { announce, toast } from '../shared/announcer.js';
import { openDialog } from '../shared/dialog.js';
import { button, html, set, setText } from '../shared/dom.js';
import { wayOut } from '../shared/header.js';
import { promptsFor } from './questions.js';

const PATIENCE_MS = 10_000;

/**
 * @param {Visit} visit
 * @param {{redraw: () => void, backToRoom: () => void}} evening
 */
export function createPrompts(visit, { redraw, backToRoom }) {
  const opener = wayOut('warning', '', open);
  const label = opener.children[1];
  opener.classList.add('primary', 'asks');
  /** By key, for as long as a prompt's cause lasts. @type {Map<string, {hasLasted?: boolean, isTold?: boolean}>} */
  let causes = new Map();
  /** @type {Prompt[]} */
  let due = [];

  function open() {
    /** @param {Prompt} prompt */
    const card = ({ key, text, choices }) =>
      html(
        'div',
        { class: 'stack' },
        html('p', {}, text),
        html(
          'div',
          { class: 'row end' },
          ...choices.map(([name, act]) => {
            function choose() {
              dialog.close();
              // They may have come back meanwhile. The dialog stays until a press, which must not fall on the board.
              if (due.some((prompt) => prompt.key === key)) act();
            }
            return button('', choose, name);
          }),
        ),
      );
    const dialog = openDialog(due[0].label, ...due.map(card));
  }

  /** @param {Prompt} prompt */
  function newCause({ isPatient }) {
    const cause = { hasLasted: !isPatient };
    function bringUp() {
      cause.hasLasted = true;
      redraw();
    }
    if (isPatient) setTimeout(bringUp, PATIENCE_MS);
    return cause;
  }

  return {
    opener,
    /** @param {{game: string, table?: Table} | undefined} shown */
    draw(shown) {
      const prompts = promptsFor(visit, shown, backToRoom);
      causes = new Map(prompts.map((each) => [each.key, causes.get(each.key) ?? newCause(each)]));
      due = prompts.filter(({ key, isIdle }) => causes.get(key)?.hasLasted && !isIdle);
      for (const { key, text } of due.filter(({ key }) => !causes.get(key)?.isTold)) {
        causes.set(key, { hasLasted: true, isTold: true });
        announce(text);
        toast(text);
      }
      const name = due[0]?.label ?? '';
      set(opener, { hidden: !name, 'aria-label': name, title: name });
      setText(label, name);
    },
  };
}
