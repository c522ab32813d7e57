// The lesson that loops while people gather, in Indonesian.

export const lesson = {
  title: 'Sekilas {rules}',
  step: 'Langkah {step} dari {steps}',
  shot: 'Pilih petak. Satu tembakanmu jatuh di sana pada semua armada lain.',
  sink: 'Kena? Tembak di sebelahnya, dan tenggelamkan untuk bonus.',
  waves: 'Tiga gelombang, makin banyak tembakan dan poin. Skor tertinggi menang.',
  weapons: 'Tiga senjata, sekali pakai. Gunakan sebelum kapalnya tenggelam!',
  wrecks: 'Bangkai kapal membuka poinnya. Poin lain rahasia sampai akhir.',
  ghost: 'Armada tenggelam? Terus tembak sebagai hantu, dan kejar skor tertinggi.',
  out: 'Lima kapal tenggelam, kamu gugur. Bertahanlah, atau raih skor tertinggi.',
  you: 'Kamu',
  miss: 'meleset',
  sunk: 'tenggelam!',
  rounds: 'Ronde {first}–{last}',
  strike: 'Serangan udara',
  broadside: 'Salvo meriam',
  sonar: 'Sonar',
  survivor: 'Penyintas',
  topScorer: 'Skor tertinggi',
};
