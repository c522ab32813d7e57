// The rules, for a first-time player.

import { html, panel, svg } from '../shared/dom.js';
import { translator } from '../shared/language.js';
import { t as common } from '../shared/words.js';
import { fire, otherShots, peg } from './marks.js';

// prettier-ignore
const t = translator({
  sea: ['Everybody hides five ships in the same sea. Ships may overlap.', 'Chacun cache cinq navires dans la même mer. Ils peuvent se superposer.', 'Setiap pemain menyembunyikan lima kapal di laut yang sama. Kapal boleh bertumpuk.'],
  round: ['Each round, everybody picks one cell. All shots land at once, on every fleet but the shooter’s own.', 'À chaque tour, chacun choisit une case. Tous les tirs tombent ensemble, sur toutes les flottes sauf celle du tireur.', 'Tiap ronde, semua memilih satu petak. Semua tembakan jatuh bersamaan, ke semua armada kecuali milik penembaknya.'],
  PICKED: ['Your pick. It is final, and waits for the others.', 'Votre tir. Il est définitif et attend les autres.', 'Pilihanmu. Tak bisa diubah, dan menunggu yang lain.'],
  OUTCOME_HIT: ['Hit: 10 points for each ship there. Those who sink a ship share 30 more.', 'Touché : 10 points par navire. Ceux qui le coulent se partagent 30 de plus.', 'Kena: 10 poin untuk tiap kapal. Yang menenggelamkannya berbagi 30 lagi.'],
  OUTCOME_TOO_LATE: ['Too late: a ship is there, but that cell was already hit.', 'Trop tard : un navire est là, mais cette case est déjà touchée.', 'Terlambat: ada kapal, tetapi petak itu sudah kena.'],
  OUTCOME_MISS: ['Miss: only water. A sunk ship is water too.', 'À l’eau. Un navire coulé compte comme de l’eau.', 'Meleset: hanya air. Kapal yang tenggelam dihitung air.'],
  others: ['Others fired here. Where their shots cluster, a ship is near.', 'D’autres ont tiré ici. Là où leurs tirs se groupent, un navire est proche.', 'Pemain lain menembak di sini. Jika tembakan berkumpul, ada kapal di dekatnya.'],
  damage: ['Your ship is damaged here.', 'Votre navire est touché ici.', 'Kapalmu rusak di sini.'],
  end: ['The game ends when at most one fleet is afloat. There are two titles: survivor and top scorer. Every fleet is then opened and checked, and a cheat holds neither.', 'La partie finit quand il reste au plus une flotte. Il y a deux titres : survivant et meilleur score. Chaque flotte est alors dévoilée et vérifiée : un tricheur n’a aucun titre.', 'Permainan selesai saat tersisa paling banyak satu armada. Ada dua gelar: penyintas dan skor tertinggi. Semua armada lalu dibuka dan diperiksa; yang curang tak mendapat gelar.'],
  keys: ['Keys: arrows move, Enter places or fires, R turns a ship, Delete takes it back, Escape lets go, + and − zoom.', 'Clavier : flèches pour bouger, Entrée pour placer ou tirer, R pour tourner, Suppr pour reprendre, Échap pour lâcher, + et − pour zoomer.', 'Tombol: panah untuk bergerak, Enter menaruh atau menembak, R memutar, Delete menarik kembali, Escape melepas, + dan − untuk zum.'],
});

/** @type {(mark: SVGElement, text: string) => HTMLElement} */
const explained = (mark, text) =>
  html('li', {}, svg('svg', { viewBox: '-20 -20 40 40', 'aria-hidden': true }, mark), text);

const OUTCOMES = /** @type {const} */ (['PICKED', 'OUTCOME_HIT', 'OUTCOME_TOO_LATE', 'OUTCOME_MISS']);

export const legend = () =>
  html(
    'ul',
    { class: 'legend' },
    ...OUTCOMES.map((outcome) => explained(peg(outcome), t(outcome))),
    explained(otherShots([2, 3]), t('others')),
    explained(fire(), t('damage')),
  );

export const rulesPanel = () =>
  panel('rules-panel', common('help'), html('p', {}, t('sea'), ' ', t('round')), legend());

export const battleshipHelp = () => [
  html('p', {}, t('sea'), ' ', t('round')),
  legend(),
  html('p', {}, t('end')),
  html('p', { class: 'note' }, t('keys')),
];
