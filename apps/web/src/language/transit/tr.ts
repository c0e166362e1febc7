import type { transit as english } from './en.ts';
import { tripList } from './trip-list.ts';

const vehicles = (n: number) => `${n.toLocaleString('tr')} araç`;

export const transit: typeof english = {
  disruptions: {
    stalled: {
      title: 'Araçlar ilerlemiyor',
      text: (f) => `${vehicles(f.count)} bekliyor; en uzunu ${f.place} yakınında, ${f.minutes} dakikadır.`,
    },
    gap: {
      title: 'Araçlar arasında uzun boşluk',
      text: (f) =>
        `${f.place ? `${f.place} yönünde ` : ''}${f.minutes} dakikadır araç yok; ${f.count} sefer planlanmıştı.`,
    },
    late: {
      title: 'Büyük gecikme',
      text: (f) => `${vehicles(f.count)} yaklaşık ${f.minutes} dakika gecikmeli.`,
    },
    cancelled: {
      title: 'İptal edilen seferler',
      text: (f) =>
        `${f.count} sefer iptal olarak işaretlendi${tripList(f, 'tr', (time, { from, towards }) => `${time}, ${from} kalkışlı, ${towards} yönü`)}.`,
    },
  },

  stops: {
    title: 'Duraklar',
    lead: 'Durağınızı bulun, sıradaki kalkışları görün.',
    search: 'Durak adı',
    none: 'Durak bulunamadı',
    nearMe: 'Yakınımda',
    nearest: 'Size en yakın',
    private: 'Konumunuz yalnızca bu cihazda kullanılır, hiçbir yere gönderilmez.',
    noPosition: 'Konumunuz alınamadı. Tarayıcı ayarlarından izin verin veya adıyla arayın.',
    favourites: 'Favoriler',
    favourite: 'Favori',
    departures: 'Kalkışlar',
    noDepartures: 'Tarifede önümüzdeki hafta için buradan kalkış yok.',
    timetableEnded: 'Bu işletmenin elimizdeki tarifesi sona erdi; buradan nelerin kalktığını bilemiyoruz.',
    stale: (when) => `Son canlı veri ${when} alındı; tarife saatleri gösteriliyor.`,
    status: { predicted: 'Canlı', scheduled: 'Tarife', cancelled: 'İptal', skipped: 'Burada durmuyor' },
    now: 'Şimdi',
    likely: (from, to) => `büyük olasılıkla ${from}–${to}`,
    every: (span) => `yaklaşık ${span} arayla`,
    towards: (place) => `${place} yönü`,
    vehicle: 'Yolda',
    predictors: { ours: 'Tahminlerimiz', operator: 'İşletmenin tahminleri' },
    score: (share, error) => `son dönemde ${share} isabet, ortalama hata ${error}`,
    served: 'burada gösterilen',
  },

  map: {
    title: 'Canlı harita',
    vehicles,
    none: 'Şu anda konum bildiren araç yok.',
    latest: 'En çok gecikenler',
    operator: 'İşletmeci',
    zoomIn: 'Yakınlaştır',
    zoomOut: 'Uzaklaştır',
    delays: {
      early: 'Erken',
      onTime: 'Zamanında',
      late: '5 dk’dan fazla',
      veryLate: '10 dk’dan fazla',
      unknown: 'Bilinmiyor',
    },
  },

  lines: {
    title: 'Hatlar',
    lead: 'Her hattın son 24 saatteki dakikliği.',
    line: (name) => `Hat ${name}`,
    search: 'Hat numarası veya adı',
    none: 'Hat bulunamadı',
    noneText: 'Tarife okunduğunda hatlar burada görünür.',
    unknown: 'Bilinmiyor',
    cancelled: 'İptal edilen seferler',
    neverSeen: 'Görülmeyen seferler',
    noCoverage: 'Canlı verisi olmayan seferler',
    outOf: (part, whole) => `${part} / ${whole}`,
    unmeasured: 'Henüz ölçülmedi',
    early: 'Erken',
    onTime: 'Zamanında',
    late: 'Geç',
    onTimeMeans:
      'Zamanında: en fazla 1 dakika erken veya 5 dakika geç. Yalnızca yolda gördüğümüz seferler sayılır.',
    delay: 'Ortalama gecikme',
    wait: 'Ortalama bekleme',
    arrivals: 'Ölçülen varış',
    punctuality: 'Dakiklik',
    headway: 'Sefer aralığı',
    meanHeadway: 'Ortalama',
    longestHeadway: 'En uzun',
    onMap: 'Haritada',
  },
};
