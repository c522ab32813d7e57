// The audit's findings in plain words.

/** @import { GameOver, Notice, Standing } from '../events.js' */
import { html } from './dom.js';
import { icon } from './icons.js';
import { asKey, translator } from './language.js';
import { t as common } from './words.js';

// prettier-ignore
const t = translator({
  VERDICT_HONEST: ['honest', 'honnête', 'jujur'],
  VERDICT_CHEATED: ['cheated', 'a triché', 'curang'],
  VERDICT_UNVERIFIED: ['unverified', 'non vérifié', 'tak terverifikasi'],
  allHonest: ['Checked: everybody played fair.', 'Vérifié : personne n’a triché.', 'Sudah diperiksa: semua bermain jujur.'],
  altered: ['This is not the log that the players signed. Nobody is to blame, and nobody holds a title.', 'Ce journal n’est pas celui que les joueurs ont signé. Personne n’est en cause, et aucun titre n’est décerné.', 'Ini bukan catatan yang ditandatangani para pemain. Tak ada yang disalahkan, dan tak ada gelar.'],
  unverified: ['The play of {fleet} could not be checked, so it holds no title.', 'Le jeu de {fleet} n’a pas pu être vérifié : pas de titre.', 'Permainan {fleet} tidak dapat diperiksa, jadi tanpa gelar.'],
  incomplete: ['Some reports to {fleet} could not be read, and count for nothing.', 'Des rapports destinés à {fleet} sont illisibles et ne comptent pas.', 'Sebagian laporan untuk {fleet} tak terbaca dan tidak dihitung.'],
  LIE_KIND_OUTCOME: ['In round {round}, {fleet} lied to {told} about the shot at {cell}.', 'Au tour {round}, {fleet} a menti à {told} sur le tir en {cell}.', 'Di ronde {round}, {fleet} membohongi {told} tentang tembakan ke {cell}.'],
  LIE_KIND_SINKING: ['In round {round}, {fleet} lied to {told} about a sinking.', 'Au tour {round}, {fleet} a menti à {told} sur un navire coulé.', 'Di ronde {round}, {fleet} membohongi {told} tentang kapal yang tenggelam.'],
  LIE_KIND_BONUS: ['In round {round}, {fleet} paid {told} a wrong bonus.', 'Au tour {round}, {fleet} a versé une prime fausse à {told}.', 'Di ronde {round}, {fleet} memberi {told} bonus yang salah.'],
  LIE_KIND_AFLOAT: ['In round {round}, {fleet} lied about being afloat.', 'Au tour {round}, {fleet} a menti sur l’état de sa flotte.', 'Di ronde {round}, {fleet} berbohong tentang keadaan armadanya.'],
  LIE_KIND_UNREADABLE: ['In round {round}, {fleet} sent a report that cannot be read.', 'Au tour {round}, {fleet} a envoyé un rapport illisible.', 'Di ronde {round}, {fleet} mengirim laporan yang tak terbaca.'],
  LIE_KIND_ILLEGAL_FLEET: ['{fleet} played with an illegal fleet.', '{fleet} a joué avec une flotte interdite.', '{fleet} bermain dengan armada yang tidak sah.'],
  LIE_KIND_OTHER_FLEET: ['{fleet} revealed something other than it had committed to.', '{fleet} a dévoilé autre chose que son engagement.', '{fleet} membuka sesuatu yang berbeda dari janjinya.'],
  LIE_KIND_WRONG_KEY: ['{fleet} handed in a wrong key.', '{fleet} a remis une fausse clé.', '{fleet} menyerahkan kunci yang salah.'],
  LIE_KIND_ILLEGAL_MOVE: ['Move {round}, by {fleet}, was illegal.', 'Le coup {round}, de {fleet}, était interdit.', 'Langkah {round} oleh {fleet} tidak sah.'],
  said: ['Said: {said}. True: {truth}.', 'Annoncé : {said}. Réel : {truth}.', 'Dikatakan: {said}. Sebenarnya: {truth}.'],
  logHash: ['Everybody who saw this game has the seal {hash}.', 'Tous ceux qui ont vu cette partie ont le sceau {hash}.', 'Semua yang melihat permainan ini punya segel {hash}.'],
});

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

/** A pause, a skip or a forfeit.
 * @param {Notice} notice
 */
export const noticeText = ({ kind, forfeit, fleet }) => common(asKey(forfeit ?? kind), { fleet });
