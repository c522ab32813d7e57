// The words of an address that leads nowhere, in Indonesian.

/** @type {typeof import('./en.js').deadEnd} */
export const deadEnd = {
  nowhere: 'Alamat ini tidak menuju ke mana pun',
  why: 'Tautannya mungkin terpotong, atau permainannya sudah tidak ada.',
  cannotOpen: 'Halaman ini tidak bisa dibuka',
  home: 'Ke beranda',
  printedAddress: 'Buka alamat lengkap yang ditampilkan broadside, atau tautan undangan.',
};
