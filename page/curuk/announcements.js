// What the player hears, and sees in passing, when something happens.

/** @import { PlayerEvent } from '../messages.js' */
import { announce, toast } from '../shared/announcer.js';
import { defeat, melody, noise, tone, victory } from '../shared/sound.js';
import { noticeText } from '../shared/verdict.js';
import { fingers, handsOf } from './game.js';
import { endingText, moveText, rollText, winnerText } from './phrases.js';

/** @type {(event: PlayerEvent, you: string | undefined, strike: (hands: [number, number]) => void) => void} */
export function announceEvent({ rolled, moveMade, notice, rematchOffered, gameOver }, you, strike) {
  if (rolled) {
    announce(rollText(rolled));
    melody([330, 392, 494]);
  } else if (moveMade) {
    const hands = handsOf(moveMade.position, moveMade.fleet, moveMade.move);
    const count = fingers(moveMade.position, hands[1]);
    announce(moveText(moveMade));
    strike(hands);
    noise({ from: 2400, to: 500, seconds: 0.08, delay: 0.15 });
    tone(
      count
        ? { from: 262 + 66 * count, seconds: 0.2, delay: 0.2 }
        : { from: 180, to: 60, seconds: 0.35, delay: 0.2 },
    );
  } else if (notice) {
    announce(noticeText(notice));
    toast(noticeText(notice));
  } else if (rematchOffered) {
    melody([523, 659]);
  } else if (gameOver) {
    announce(`${winnerText(gameOver, you)} ${endingText(gameOver)}`);
    const lost = gameOver.standings?.some(({ fleet, winner }) => fleet === you && !winner);
    (lost ? defeat : victory)();
  }
}
