import type { alerts as english } from './en.ts';

export const alerts: typeof english = {
  alerts: {
    title: 'Bildirimleriniz',
    lead: 'Bu cihaza gelir. Hesap gerekmez: yalnızca cihazın bildirim adresini ve takip ettiklerinizi saklarız.',
    none: 'Henüz bir şeyi takip etmiyorsunuz',
    noneText: 'Bir hattı veya fiyatı takip edin; bir şey değişince bu cihaza bildirelim.',
    follow: 'Takip et',
    following: 'Takipte',
    remove: 'Kaldır',
    test: 'Deneme bildirimi gönder',
    tested: 'Gönderildi. Birkaç saniye içinde gelmesi gerekir.',
    blocked:
      'Bu sitenin bildirimleri tarayıcınızda kapalı; bu yüzden takip ettiklerinizle ilgili bildirimler size ulaşmıyor.',
    allow: 'Bildirimleri aç',
    unconfirmed: 'Son değişikliğiniz doğrulanamadı; aldığınız bildirimler burada görünenden farklı olabilir.',
    gone: 'Bu artık sitede yok; bu yüzden bildirim gelmeyecek.',
    everything: 'Tüm duyuruları',
    wholeNetworks: 'Bir işletmeyi veya ulaşım türünü takip edin',
    hours: {
      title: 'Ne zaman haber verelim',
      anyTime: 'Ulaşım bildirimleri size her saatte gelir.',
      saved:
        'Kaydedildi. Ulaşım bildirimleri yalnızca bu saatlerde gelir. O an hâlâ geçerli olanlar, saatler başlayınca gönderilir.',
      unsaved: 'Henüz kaydedilmedi.',
      days: 'Günler',
      from: 'Başlangıç',
      to: 'Bitiş',
      add: 'Saat ekle',
      remove: 'Bu saatleri kaldır',
      save: 'Kaydet',
    },
    problems: {
      unknown: 'Site bunun için bildirim gönderemiyor; bu yüzden takip edilemez.',
      tooSoon: 'Az önce bir deneme gönderildi. Yenisini göndermeden önce birkaç saniye bekleyin.',
      notSent: 'Deneme gönderilemedi. Birazdan yeniden deneyin.',
      off: 'Bu sitede bildirimler açık değil.',
      unsupported: 'Bu tarayıcı burada bildirim alamıyor. iPhone’da önce siteyi Ana Ekran’a ekleyin.',
      denied: 'Bu site için bildirimler engellenmiş. Tarayıcı ayarlarından izin verip yeniden deneyin.',
      failed: 'Kaydedilemedi. Birazdan yeniden deneyin.',
    },
  },
};
