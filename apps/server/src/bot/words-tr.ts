import type { Figures } from './figures.ts';
import type { Words } from './words-en.ts';

export const tr = (f: Figures): Words => ({
  title: 'Botlarımız hakkında',
  lead: 'Kayıtlarınızda botlarımızdan birini görmüş olabilirsiniz. Bu sayfa ne yaptıklarını, nasıl yavaşlatılacaklarını ve nasıl engelleneceklerini anlatır.',

  contact: 'Kime yazmalı',
  runBy: 'İşleten',
  write: 'İletişim',
  replyWithin: 'Yanıt süresi',
  noContact: 'İletişim bilgisi girilmediği için bu botlar herkese açık hiçbir siteyi ziyaret etmiyor.',
  obey: `Sitenizin adını ve ne istediğinizi yazın: daha az istek, bazı yolların atlanması ya da ziyaretlerin tamamen durması. Talebinizi kaydettiğimizde her bot ${f.obeyWithin} içinde buna uyar.`,

  everyBot: 'Her bot ne yapar',
  promises: [
    'Her istekte kendini tanıtır, asla tarayıcı gibi davranmaz.',
    'GET ve HEAD ile yalnızca okur. Çerez, form, oturum ve JavaScript kullanmaz.',
    `Önce robots.txt dosyasını, en fazla ${f.robotsMaxAge} önce alınmış kopyasından okur. Dosya yüklenemezse başka hiçbir şey istemez.`,
    'Ne kadar uzun olursa olsun Crawl-delay ve Retry-After süresini bekler.',
    'gzip ister, If-None-Match ve If-Modified-Since gönderir; değişmeyen bir sayfa size yalnızca bir 304 yanıtına mal olur.',
    `Bu başlıklar takılı kalabildiği için olağan bir ziyaret, akışlarda ${f.pollInFullEvery} içinde bir kez, ürün sayfalarında ${f.pageInFullEvery} içinde bir kez ve okuyucumuz ya da ayarları değiştikten sonra bir kez bunlar olmadan yapılabilir.`,
    'Kişisel veri saklamaz, verinizin gösterildiği her yerde kaynağı belirtir.',
  ],

  rows: {
    visits: 'Nereleri ziyaret eder',
    often: 'Ne sıklıkta',
    atOnce: 'Aynı anda',
    trouble: 'Ret veya hata olursa',
    use: 'Veri ne için kullanılır',
  },
  bots: {
    products: {
      title: 'Fiyat botu',
      visits:
        'Site haritalarınızı, sonra orada listelenen ürün sayfalarını. Bağlantı izlemez; arama, sepet, ödeme, hesap ve filtre sayfalarına asla girmez.',
      often: `Her ürünü ${f.revisitSoonest} ile ${f.revisitLatest} arasında aralıklarla, uzun süredir stokta yoksa daha seyrek. Site haritalarını ${f.sitemapsEvery} arayla.`,
      atOnce: `Genellikle ${f.usualAtOnce}, en fazla ${f.mostAtOnce} istek.`,
      trouble: `Ret yanıtından (${f.storeRefusals}) sonra en az ${f.storeClosedFor} uzak durur; tekrarlanırsa daha uzun.`,
      use: 'Fiyat karşılaştırma ve fiyat alarmları. Ad, fiyat, stok durumu, barkod ve görseli okur; her teklif doğrudan sayfanıza bağlanır.',
    },
    notices: {
      title: 'Duyuru okuyucu',
      visits:
        'Aksama duyurularınızın akışını veya sayfasını; yeni, değişmiş ya da hâlâ geçerliyse duyurunun kendi sayfasını.',
      often: `Akışı en az ${f.pollEvery} arayla. Sayfaya aynı sıklıkta HEAD gönderir; GET isteğini ise değişiklikten sonra veya ${f.controlFetchEvery} arayla yapar.`,
      atOnce: `${f.noticesAtOnce} istek.`,
      trouble: `Ağ hatası veya 5xx sonrasında en fazla ${f.tries} deneme yapar; 403 veya 429 sonrasında yeniden denemez.`,
      use: 'Yolculara aksamaları sizin sözlerinizle, adınızla ve aslına giden bağlantıyla bildirmek.',
    },
    transit: {
      title: 'GTFS toplayıcı',
      visits: 'Yalnızca yayımladığınız GTFS ve GTFS Realtime dosyalarını.',
      often: `Canlı veriyi ${f.realtimeSoonest} ile ${f.realtimeLatest} arasında aralıklarla, yenilendiğinden daha sık olmamak üzere. Tarifeyi en az ${f.archiveEvery} arayla.`,
      atOnce: `${f.realtimeAtOnce} canlı veri isteği ve ${f.downloadsAtOnce} indirme.`,
      trouble: `Her hatadan sonra daha uzun bekler; en fazla ${f.longestBackOff}.`,
      use: 'Lisansınız gösterilerek canlı harita ve dakiklik istatistikleri. Sürücü veya plaka bilgisi saklamaz.',
    },
  },

  verify: 'Gerçekten biz olduğumuzu doğrulayın',
  signed: `User-Agent başlığını herkes kopyalayabilir; bu yüzden her isteği Web Bot Auth (RFC 9421, Ed25519) ile de imzalarız. İmza yalnızca sizin sunucunuz için ve ${f.signatureLasts} boyunca geçerlidir. İsteklerimiz şu başlığı taşır:`,
  verifySteps:
    'Signature ve Signature-Input başlıklarını, aşağıdaki dizinde keyid ile belirtilen anahtarla doğrulayın. Bunu CDN’iniz ya da kendi sunucunuzda Cloudflare’in açık kaynaklı web-bot-auth kitaplığı yapabilir. Doğrulamadan geçmeyen istek bize ait değildir.',
  unsigned: 'Bu botlar isteklerini imzalamıyor; onları yalnızca User-Agent başlığından tanıyabilirsiniz.',

  robots: 'Kendiniz sınırlayın veya engelleyin',
  robotsLead: `Bu satırları robots.txt dosyanıza ekleyin. ${f.robotsMaxAge} içinde geçerli olur.`,
  ownGroup:
    'Kendi grubu olan bir bot * grubunu dikkate almaz; geçerli kalması gereken kuralları oradan kopyalayın.',
  slow: '10 saniyede bir istek',
  exclude: 'Bazı yolları atla',
  block: 'Üçünü de engelle',

  merchants: 'Mağazalar için: akışınızı denetleyin, listelenin ya da botları kendiniz yavaşlatıp durdurun',
  feed: 'Bunun yerine ürün akışı gönderin',
  feedText:
    'Mağazanız varsa bize XML, CSV veya JSON ürün akışınızın adresini gönderin; örneğin Google Merchant Center için hazırladığınızı. O zaman yalnızca bu dosyayı okur, sayfalarınızı taramayı bırakırız. Her üründe ad, fiyat ve bağlantı olmalıdır; barkod, stok durumu ve görsel de işe yarar. Dosya mağazanızdan başka bir sunucudaysa, örneğin bir bulut deposundaysa, o sunucunun robots.txt için verdiği 401 veya 403 yanıtı kural yok sayılır.',
});
