// A move half made. What is allowed comes from the turn's choices, never from here.

/** @import { CurukMove as Move, Hand, Target, TurnOpened as Turn } from '../messages.js' */

/** @typedef {Hand | Target | 1 | 2} Press */

/** @type {(press: Press) => press is Hand} */
export const isHand = (press) => press === 'HAND_LEFT' || press === 'HAND_RIGHT';

export class Selection {
  /** @type {Hand | undefined} */
  hand;
  /** Set while the move still needs its number. @type {Target | undefined} */
  target;

  /** @param {Turn} [turn] */
  constructor(turn) {
    this.turn = turn;
  }

  /** The choices that a press would leave open.
   * @param {Press} press
   */
  choices(press) {
    return (this.turn?.choices ?? []).filter(({ move }) => {
      if (isHand(press)) return move.hand === press;
      return (
        move.hand === this.hand &&
        (move.target === press || (move.target === this.target && move.give === press))
      );
    });
  }

  /** Why a press is not allowed, as a key of the words.
   * @param {Press} press
   */
  refusal(press) {
    if (!this.turn) return 'notNow';
    const choices = this.choices(press);
    if (!choices.length) return 'handFirst';
    return choices.every(({ illegal }) => illegal) ? choices[0].illegal : undefined;
  }

  /** The one move that a press would make.
   * @param {Press} press
   */
  completed(press) {
    const choices = this.choices(press);
    return choices.length === 1 && !this.refusal(press) ? choices[0] : undefined;
  }

  /**
   * @param {Press} press one that is not refused
   * @returns {Move | undefined} the move to send
   */
  press(press) {
    const choice = this.completed(press);
    if (isHand(press)) {
      this.hand = this.hand === press ? undefined : press;
      this.target = undefined;
    } else if (typeof press === 'string') {
      this.target = choice || this.target === press ? undefined : press;
    }
    return choice?.move;
  }

  clear() {
    this.hand = this.target = undefined;
  }
}
