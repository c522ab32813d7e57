// Requests to the page's server, and what to say when something fails.

/** @import { Failure } from '../events.js' */
import { html } from './dom.js';
import { asKey, language, translator } from './language.js';

// prettier-ignore
const t = translator({
  badName: ['A name has 1 to 24 characters.', 'Un nom compte de 1 à 24 caractères.', 'Nama terdiri dari 1 sampai 24 karakter.'],
  nameTaken: ['That name is taken in this game.', 'Ce nom est déjà pris dans cette partie.', 'Nama itu sudah dipakai di permainan ini.'],
  badInvitation: ['That is not an invitation or an address.', 'Ce n’est ni une invitation ni une adresse.', 'Itu bukan undangan atau alamat.'],
  noSuchGame: ['There is no such game.', 'Cette partie n’existe pas.', 'Permainan itu tidak ada.'],
  noGameWaiting: ['No game is waiting there.', 'Aucune partie n’attend à cette adresse.', 'Tidak ada permainan yang menunggu di sana.'],
  severalGames: ['Several games are waiting: use an invitation.', 'Plusieurs parties attendent : utilisez une invitation.', 'Ada beberapa permainan: gunakan undangan.'],
  gameFull: ['Every seat is taken.', 'Toutes les places sont prises.', 'Semua kursi sudah terisi.'],
  unreachable: ['The game cannot be reached.', 'La partie est injoignable.', 'Permainan tidak dapat dihubungi.'],
  wrongFingerprint: ['That machine is not the one in the invitation.', 'Cette machine n’est pas celle de l’invitation.', 'Komputer itu bukan yang ada di undangan.'],
  removed: ['You no longer have a seat in this game.', 'Vous n’avez plus de place dans cette partie.', 'Kamu tidak lagi punya kursi di permainan ini.'],
  cancelled: ['The game was cancelled.', 'La partie a été annulée.', 'Permainan dibatalkan.'],
  tampered: ['The game’s log was tampered with, so play has stopped.', 'Le journal de la partie a été falsifié : le jeu s’arrête.', 'Catatan permainan diubah, jadi permainan dihentikan.'],
  takenOver: ['This seat is now played from elsewhere.', 'Cette place est maintenant jouée ailleurs.', 'Kursi ini sekarang dimainkan dari tempat lain.'],
  limit: ['A limit was reached.', 'Une limite est atteinte.', 'Batas tercapai.'],
  other: ['That did not work.', 'Cela n’a pas fonctionné.', 'Itu tidak berhasil.'],
});

/** The server's own message is in English, and adds detail to these. */
const DETAILED = ['badName', 'badInvitation', 'severalGames', 'unreachable', 'tampered', 'limit', 'other'];

/** @param {Failure} failure */
export function describeFailure({ code, message }) {
  const detail = DETAILED.includes(code) && message;
  const lang = language === 'en' ? undefined : 'en';
  return html('span', { class: 'failure' }, t(asKey(code)), detail && html('small', { lang }, ' ', detail));
}

/**
 * Gets, or with a body posts, JSON.
 * @param {string} name what to ask for, below this page's own address
 * @param {object} [body]
 * @returns {Promise<{answer?: any, error?: Failure}>}
 */
export async function request(name, body) {
  const url = location.pathname.replace(/\/$/, '') + name;
  const post = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(url, body && post).catch(() => undefined);
  if (!response) return { error: { code: 'unreachable', message: '' } };
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return { answer };
  return { error: answer?.error ?? { code: 'other', message: `HTTP ${response.status}` } };
}
