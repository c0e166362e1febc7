import type { Words } from './en.ts';
import { shop } from './shop/tr.ts';
import { notices } from './notices/tr.ts';
import { transit } from './transit/tr.ts';
import { alerts } from './alerts/tr.ts';

export const tr: Words = {
  name: 'Türkçe',
  nav: { prices: 'Fiyatlar', notices: 'Duyurular', map: 'Harita', lines: 'Hatlar', alerts: 'Bildirimler' },

  site: {
    menu: 'Ana menü',
    language: 'Dil',
    apply: 'Tamam',
    needsScript: 'Bu sayfa için JavaScript gerekir',
    trail: 'Buradasınız',
    skip: 'İçeriğe geç',
    simulated: 'Bu bir demodur. Buradaki tüm mağazalar, fiyatlar, duyurular ve araçlar simülasyondur.',
    bots: 'Site sahipleri için',
    merchants: 'Mağazalar için',
    console: 'Konsol',
    licence: 'Lisans',
    welcome: 'Henüz bir şey yok',
    welcomeText:
      'Bu sitede henüz kaynak yok. Siteyi siz işletiyorsanız konsolu açın ve bir mağazanın, duyuru akışının ya da GTFS verisinin adresini yapıştırın.',
    openConsole: 'Konsolu aç',
  },

  state: {
    loading: 'Yükleniyor…',
    failed: 'Yüklenemedi',
    failedText: 'Bağlantınızı kontrol edip yeniden deneyin.',
    retry: 'Yeniden dene',
    outdated: 'Bağlantı kesildi. Bilgiler güncel olmayabilir.',
    missing: 'Bu adreste bir şey yok',
    missingText: 'Bağlantı yanlış olabilir ya da sayfa kaldırılmış olabilir.',
    home: 'Ana sayfaya git',
    more: 'Daha fazla göster',
    noData: 'Bu dönem için henüz kayıt yok.',
    chartKeys: 'Değerleri okumak için ok tuşlarını kullanın.',
    period: 'Dönem',
    hours: (n) => `${n} saat`,
    days: (n) => `${n} gün`,
    year: '1 yıl',
  },

  ...shop,
  ...notices,
  ...transit,
  ...alerts,
};
