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
  others:
    'Air gelap sudah pernah ditembak, dan bendera menunjukkan penembaknya di ronde terakhir. Jika tembakan berkumpul, ada kapal di dekatnya.',
  damage: 'Kapalmu rusak di sini.',
  end: 'Permainan selesai saat tersisa paling banyak satu armada.',
  titles:
    'Ada dua gelar: penyintas dan skor tertinggi. Semua armada lalu dibuka dan diperiksa; yang curang tak mendapat gelar.',
  CHOSEN: 'Petak yang kamu pilih. Tekan lagi untuk menariknya.',
  partyTable: 'Permainan singkat untuk berapa pun pemainnya, biasanya dua tembakan tiap ronde.',
  party:
    'Semua tahu kapal mana yang tenggelam, tetapi tidak tahu letaknya. Pemain yang tenggelam terus menembak sebagai hantu, dan bisa meraih skor tertinggi, tetapi bukan gelar penyintas.',
  stormRound:
    'Tiap ronde, semua memilih sasaran. Semua tembakan jatuh bersamaan, ke semua armada kecuali milik penembaknya.',
  waves:
    'Ada tiga gelombang, masing-masing empat ronde. Yang pertama memberi satu tembakan tiap ronde. Yang kedua memberi dua, dan poin dikali dua. Yang ketiga memberi tiga, dan poin dikali tiga.',
  weapons:
    'Tiga kapalmu membawa senjata. Pakai sekali, sebagai ganti tembakan satu ronde. Jika disimpan untuk gelombang berikutnya nilainya lebih besar, tetapi senjata ikut tenggelam bersama kapalnya.',
  strike: '(kapal induk): sembilan tembakan, pada bidang 3 × 3.',
  broadside: '(kapal tempur): lima tembakan, sebaris atau sekolom.',
  sonar:
    '(kapal selam): tanpa tembakan. Dalam bidang 5 × 5, hanya kamu yang tahu letak bagian utuh armada lain.',
  wrecks:
    'Saat kapal tenggelam, semua melihat bangkainya, dan poin darinya masuk ke skor terbuka. Poin dari kapal yang masih terapung tetap rahasia sampai akhir, jadi yang memimpin belum tentu menang.',
  fog: 'Ponsel yang tidur masuk kabut: permainan berlanjut, dan tembakan yang mengenai armadanya dihitung saat ia kembali.',
  wreck: 'Bangkai: sebuah kapal tenggelam di sini.',
  CONTACT: 'Kontak: sonarmu menemukan kapal di sini.',
  FOG: 'Masih bisa berubah: armada dalam kabut belum menjawab.',
  ghosts:
    'Pemain yang tenggelam terus menembak sebagai hantu, dan bisa meraih skor tertinggi, tetapi bukan gelar penyintas.',
  stormEnd: 'Permainan selesai setelah ronde 12, atau saat tersisa paling banyak satu armada.',
  classic:
    'Perburuan panjang, biasanya satu tembakan tiap ronde. Pemain yang tenggelam gugur, dan skornya tetap.',
  chart: 'Di peta',
  otherRules: 'Aturan lain',
  volley:
    'Dengan beberapa tembakan, pilih petak yang berbeda lalu tekan Tembak; boleh kurang. Pilihanmu ditembakkan tepat sebelum waktu habis. Tiap tembakan dihitung sendiri.',
  keys: 'Tombol: panah untuk bergerak, Enter menaruh atau menembak, R memutar, Delete menarik kembali, Escape melepas, + dan − untuk zum.',
  volleyKeys:
    'Dengan beberapa tembakan, Enter memilih petak, Backspace menarik yang terakhir, dan F menembak.',
  weaponKeys: '1, 2, dan 3 mengambil senjata, panah menggesernya, dan R memutar salvo meriam.',
};
