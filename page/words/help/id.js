// How to play Battleship, in Indonesian.

export const battleshipRules = {
  sea: 'Setiap pemain menyembunyikan lima kapal di laut yang sama. Kapal boleh bertumpuk.',
  round:
    'Tiap ronde, semua memilih satu petak. Semua tembakan jatuh bersamaan, ke semua armada kecuali milik penembaknya.',
  volleyRound:
    'Tiap ronde, semua memilih hingga {count} petak. Semua tembakan jatuh bersamaan, ke semua armada kecuali milik penembaknya.',
  PICKED: 'Pilihanmu. Tak bisa diubah, dan menunggu yang lain.',
  OUTCOME_HIT: 'Kena: 10 poin untuk tiap kapal. Yang menenggelamkannya berbagi 30 lagi.',
  OUTCOME_TOO_LATE: 'Terlambat: ada kapal, tetapi petak itu sudah kena.',
  OUTCOME_MISS: 'Meleset: hanya air. Kapal yang tenggelam dihitung air.',
  others: 'Pemain lain menembak di sini. Jika tembakan berkumpul, ada kapal di dekatnya.',
  damage: 'Kapalmu rusak di sini.',
  end: 'Permainan selesai saat tersisa paling banyak satu armada. Ada dua gelar: penyintas dan skor tertinggi. Semua armada lalu dibuka dan diperiksa; yang curang tak mendapat gelar.',
  volleyTitle: 'Beberapa tembakan tiap ronde',
  CHOSEN: 'Petak yang kamu pilih. Tekan lagi untuk menariknya.',
  volley:
    'Sebuah permainan bisa mengizinkan hingga lima. Pilih petak yang berbeda lalu tekan Tembak; boleh kurang. Pilihanmu ditembakkan tepat sebelum waktu habis. Tiap tembakan dihitung sendiri.',
  partyTitle: 'Aturan pesta',
  partyTable: 'Permainan singkat untuk berapa pun pemainnya, biasanya dua tembakan tiap ronde.',
  party:
    'Semua tahu kapal mana yang tenggelam, tetapi tidak tahu letaknya. Pemain yang tenggelam terus menembak sebagai hantu, dan bisa meraih skor tertinggi, tetapi bukan gelar penyintas.',
  keys: 'Tombol: panah untuk bergerak, Enter menaruh atau menembak, R memutar, Delete menarik kembali, Escape melepas, + dan − untuk zum.',
  volleyKeys:
    'Dengan beberapa tembakan, Enter memilih petak, Backspace menarik yang terakhir, dan F menembak.',
};
