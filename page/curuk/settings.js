// What was chosen for this game, put into words.

/** @import { Settings } from '../messages.js' */
import { NO_CLOCK_SECONDS } from '../shared/fields.js';
import { asKey } from '../shared/language.js';
import { common, curuk as t } from '../shared/words.js';

/** @param {Settings} settings */
export const hasClock = ({ curuk }) => curuk?.clockSeconds !== NO_CLOCK_SECONDS;

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** For a player who is about to agree to them.
 * @param {Settings} settings
 */
export function allSettings(settings) {
  const { clockSeconds = 0, cutoff } = settings.curuk ?? {};
  return [
    hasClock(settings) ? t('timeEach', { time: clockText(clockSeconds * 1000) }) : t('noClock'),
    t(cutoff ? 'cutoff' : 'helpWrap'),
  ];
}

/** What the hands and the clocks do not show by themselves.
 * @type {(settings: Settings, botLevels?: Record<string, string>) => string}
 */
export function boardSettings({ curuk }, botLevels = {}) {
  const levels = Object.values(botLevels).map((level) => t('computer', { level: common(asKey(level)) }));
  return [...levels, ...(curuk?.cutoff ? [t('cutoff')] : [])].join(' · ');
}
