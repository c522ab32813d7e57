// The audit's findings in plain words.

/** @import { GameOver, Notice, Standing } from '../messages.js' */
import { html } from './dom.js';
import { icon } from './icons.js';
import { asKey } from './language.js';
import { common, verdict as t } from './words.js';

/** @param {Standing} standing */
export const verdictTag = ({ verdict }) =>
  html('span', { class: `tag ${verdict === 'VERDICT_HONEST' ? 'good' : 'bad'}` }, t(asKey(verdict)));

/** @type {(good: boolean, text: string, detail?: string) => HTMLElement} */
const finding = (good, text, detail) =>
  html(
    'li',
    { class: good ? 'good' : 'bad' },
    icon(good ? 'shield' : 'warning'),
    html('span', {}, text, detail && html('small', {}, ' ', detail)),
  );

/** @param {Standing} standing */
function findings({ fleet, verdict, lie, reason, incomplete }) {
  const found = [];
  if (lie) {
    const values = { ...lie, fleet };
    found.push(
      finding(false, t(asKey(lie.kind), values), lie.said && lie.truth ? t('said', values) : reason),
    );
  } else if (verdict !== 'VERDICT_HONEST') {
    found.push(finding(false, t('unverified', { fleet }), reason));
  }
  if (incomplete) found.push(finding(false, t('incomplete', { fleet })));
  return found;
}

/** @param {GameOver} gameOver */
export function auditReport({ standings = [], altered, logHash }) {
  const found = altered ? [finding(false, t('altered'), altered)] : standings.flatMap(findings);
  const seal = logHash && t('logHash', { hash: logHash.slice(0, 8) });
  return html('ul', { class: 'audit' }, ...(found.length ? found : [finding(true, t('allHonest'), seal)]));
}

/** Why the player lost their seat, unless they gave it up themselves.
 * @param {{forfeit?: string}} [seat]
 */
export const ownForfeitText = ({ forfeit } = {}) =>
  forfeit && forfeit !== 'FORFEIT_RESIGNED' ? common(asKey(`OWN_${forfeit}`)) : '';

/** A pause, a pass or a forfeit.
 * @param {Notice} notice
 * @param {string} [you] the fleet that is spoken to
 */
export function noticeText({ kind, forfeit, fleet, passesLeft }, you) {
  /** @type {Partial<Record<Notice['kind'], string>>} */
  const ownKeys = {
    NOTICE_KIND_SKIPPED: 'youSkipped',
    NOTICE_KIND_TIMED_OUT: 'youTimedOut',
    NOTICE_KIND_IN_FOG: 'youInFog',
    NOTICE_KIND_SITS_OUT: 'youSitOut',
  };
  const ownKey = fleet === you && ownKeys[kind];
  const news = common(asKey(ownKey || (forfeit ?? kind)), { fleet });
  if (!passesLeft) return news;
  return `${news} ${common(passesLeft === 1 ? 'lastPass' : 'passesLeft', { count: passesLeft })}`;
}
