// The words of a node in the browser, in Indonesian.

export const ownNode = {
  question: 'Siapa yang merahasiakan armadamu?',
  device: 'Perangkat ini',
  deviceNote: 'Orang lain tidak bisa mengintip. Biarkan halaman terbuka selama bermain.',
  deviceInStorm: 'Orang lain tidak bisa mengintip. Jika tidur, giliranmu terlewat, dan permainan berlanjut.',
  site: 'Situs',
  siteNote: 'Ponselmu boleh tidur, tetapi situs bisa mengintip.',
  mustBeKept: 'Peramban ini tidak bisa menyimpan armada, jadi situs yang menyimpan armadamu.',
  mustBeOwn: 'Di situs ini, perangkatmu sendiri menyimpan armadamu. Biarkan halaman terbuka selama bermain.',
  cannotPlay:
    'Peramban ini tidak bisa menyimpan armada, dan situs ini juga tidak, jadi kamu hanya bisa menonton. Coba peramban lain.',
  playHere: 'Main di sini',
  giveUp: 'Lepaskan permainan ini',
  giveUpAsk: 'Lepaskan permainan ini? Armadamu gugur, dan kamu bisa ikut permainan berikutnya.',
  keepOnSite: 'Biar situs menyimpan armadaku',
  check: 'Periksa transkrip permainan',
  checkNote: 'Pilih berkasnya, atau seret ke halaman ini. Berkas tetap di perangkatmu.',
};

export const ownNodeFailures = {
  otherTab: 'Sekarang kamu bermain di tab lain.',
  fleetLost:
    'Armadamu tidak ada di perangkat ini. Kalau ada di perangkat lain, mainlah di sana. Kalau tidak, armadamu hilang: tidak ada yang curang, dan kamu bisa ikut permainan berikutnya.',
  noOwnNode: 'Peramban ini tidak bisa menyimpan armada, jadi tidak bisa ikut permainan ini.',
  storageFull:
    'Peramban ini tidak bisa menyimpan armadamu: penyimpanannya penuh atau rusak. Kosongkan sedikit ruang, dan permainan berlanjut.',
  beyondLog: 'Situs kehilangan sebagian permainan ini, jadi permainan berhenti.',
  notTranscript: 'Berkas itu bukan transkrip.',
  transcriptEdited:
    'Transkrip ini diubah atau terpotong, jadi tidak membuktikan apa pun tentang pemain mana pun.',
};
