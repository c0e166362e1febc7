import type { Formats } from './formats.ts';
import type { Words } from './words-en.ts';

export const tr = (f: Formats): Words => ({
  title: 'Mağazalar için',
  lead: 'Ürün akışınızı denetleyin, mağazanızı listeletin ya da botlarımızı yavaşlatıp durdurun. Hesap gerekmez.',
  aboutBots: 'Botlarımız ne yapar',
  back: 'Mağazalar sayfasına dön',

  start: {
    title: 'Mağazanızı yönetin',
    text: 'Mağazanın sizin olduğunu robots.txt dosyasındaki tek bir satırla kanıtlayın. Ardından ziyaretlerimizi ve tekliflerinizi görebilir, akış ya da site haritası bildirebilir, bizi yavaşlatabilir ya da durdurabilirsiniz.',
    address: 'Mağazanızın adresi',
    send: 'Kodumu al',
  },

  upload: {
    title: 'Akışınızı denetleyin',
    text: `Dosyanızdan ne okuyacağımızı görün. En çok ${f.uploadSize} olabilir; gzip ile sıkıştırılmışsa açılmış hâli en çok ${f.unpackedSize}. Dosyadan hiçbir şey saklamayız.`,
    file: 'Akış dosyası',
    address: 'Dosyada tam bağlantı yoksa mağaza adresi',
    currency: 'Dosyada yoksa para birimi, örneğin TRY',
    send: 'Denetle',
  },

  formats: {
    title: 'Kabul ettiğimiz biçimler',
    text: 'Her üründe ad, fiyat ve bağlantı olmalıdır. Ürün kimliği dosyadan dosyaya aynı kalmalıdır. Yaygın alan adlarını kullanan diğer XML ve CSV dosyalarının çoğu da okunur.',
    platforms:
      'Shopify ve WooCommerce mağazalarının akışı hazırdır. /products.json ya da /wp-json/wc/store/v1/products adresini bildirin; sayfa sayfa okuruz.',
  },

  report: {
    title: 'Akışınızın raporu',
    offers: 'Okunan teklifler',
    leftOut: 'Atlanan satırlar',
    fault: 'Dosyanın tamamını okuyamadık:',
    rows: 'Satırlar:',
    rowsAre:
      'Tabloda satır, dosyanın bir satırıdır. XML ve JSON’da ise 1’den başlayarak sayılan bir üründür.',
    moreRows: (count) => `Atlanan diğer satırlar: ${f.number(count)}. Bunları düzeltip yeniden denetleyin.`,
    improve: 'Eşleştirmeyi ne iyileştirir',
    complete: 'Eksik yok. Her teklifte kullandığımız tüm bilgiler var.',
    first: 'İlk teklifler',
    lacking: (count) => `Eksik olduğu teklif sayısı: ${f.number(count)}.`,
  },

  lacks: {
    gtin: 'Geçerli bir barkod (GTIN ya da EAN), diğer mağazalardaki aynı ürünle eşleşmenin en kesin yoludur.',
    mpn: 'Barkod yoksa üretici kodunu (MPN) verin.',
    brand: 'Marka, benzer adları birbirinden ayırır.',
    availability: 'Stok durumu, ürünün hemen alınabileceğini gösterir.',
    shipping: 'Kargo ücreti, toplam fiyatı göstermemizi sağlar.',
    category: 'Kategori, ürünün bulunmasını kolaylaştırır.',
    image: 'Görsel, arama sonuçlarında gösterilir.',
  },

  proof: {
    title: 'Mağazanın sizin olduğunu kanıtlayın',
    add: 'Aşağıdaki satırı şu dosyanın herhangi bir yerine ekleyin ve orada bırakın:',
    own: 'Bu bir yorum satırıdır, hiçbir kuralı değiştirmez. Başkasının gönderdiği bir kodu asla eklemeyin: bu sayfayı ona açmış olursunuz.',
    keep: `Bu sayfayı yer imlerinize ekleyin ve adresini gizli tutun. Kodu gördüğümüzde özel bağlantınız olur. Kod olmazsa ${f.unprovedDays} gün sonra silinir.`,
    check: 'robots.txt’yi denetle',
    missing: (next) =>
      `Kod, robots.txt dosyanızın bizdeki kopyasında yok. Bu dosyayı ${f.robotsMaxAge} içinde en çok bir kez okuruz; ${f.time(next)} sonrasında yeniden deneyin.`,
    unreadable:
      'robots.txt dosyanızı okuyamadık. Adresi ve dosyanın botlarımıza tam olarak /robots.txt yolunda sunulduğunu denetleyip bir dakika sonra yeniden deneyin. 403 ya da 429 yanıtından sonra en az bir saat uzak dururuz. Ziyaretleri durdurmamız istendiyse bize yazın.',
    unknown: 'Bu bağlantı tanınmıyor ya da süresi dolmuş. Yenisini alabilirsiniz.',
  },

  shop: {
    private: `Bu sayfanın adresi özel bağlantınızdır. Adresi bilen herkes mağazanız adına işlem yapabilir. İptal etmek için kodu robots.txt’den çıkarın: dosyayı okuyabiliyorsak ${f.robotsMaxAge} içinde geçersiz olur.`,
    unconfirmed:
      'Şu anda robots.txt dosyanızı okuyamıyoruz. Bizi yine de yavaşlatabilir ya da durdurabilirsiniz; diğer değişiklikler beklemeli.',

    record: `Son ${f.recordDays} gündeki ziyaretlerimiz`,
    requests: 'İstekler',
    bytes: 'Okunan veri',
    atOnce: 'Aynı anda en çok',
    notModified: '304 ile yanıtlanan',
    refused: 'Reddettikleriniz',
    failed: 'Başarısız',
    awayUntil: 'Şu zamana dek uzağız',

    offers: 'Listelenen teklifleriniz',
    listed: 'Teklif sayısı',
    feedRead: 'Akışın son okunması',
    never: 'Henüz okunmadı',
    feedFails:
      'Akışınızı son okuma denememiz başarısız oldu. İndirilebildiğini denetleyin ve rapor için dosyayı yükleyin.',
    product: 'Ürün',
    price: 'Fiyat',
    seen: 'Son görülme',
    more: 'Diğer teklifler',

    traffic: `Son ${f.clickDays} günde mağazanıza yönlendirmeler`,
    allClicks: 'Toplam',
    day: 'Gün (UTC)',
    clicks: 'Tıklama',

    limits: 'Bizi yavaşlatın ya da durdurun',
    atOnceText: `Her bot ${f.obeyWithin} içinde uyar. Kimsenin onayı gerekmez.`,
    delay: 'İstekler arasındaki saniye (beklememek için 0)',
    setDelay: 'Süreyi ayarla',
    delayIs: (seconds) => `İstekler arasında ${f.number(seconds)} sn bekliyoruz.`,
    paths: 'Girilmeyecek yollar, her satıra bir tane',
    exclude: 'Hariç tut',
    excluded: 'Hariç tutulanlar',
    include: 'Yeniden izin ver',
    stopText:
      'Durdurursanız sitenize hiçbir istek göndermeyiz ve teklifleriniz sayfalarımızdan kalkar. Geri dönmemizi bu sayfadan isteyebilirsiniz.',
    stop: 'Tüm ziyaretleri durdur',
    stopped: 'Durduruldu. Sitenize istek göndermiyor, tekliflerinizi göstermiyoruz.',
    resume: 'Geri dönmemizi iste',

    name: 'Akış ya da site haritası bildirin',
    nameText:
      'Onayladıktan sonra okuruz; yanıt burada görünür. Akış varsa ürün sayfalarınızı artık ziyaret etmeyiz.',
    addressOf: { feed: 'Akış adresi', sitemap: 'Site haritası adresi' },
    send: { feed: 'Akışı gönder', sitemap: 'Site haritasını gönder' },
    states: { open: 'Onay bekliyor', approved: 'Onaylandı', declined: 'Reddedildi' },
  },

  refusals: {
    shopAddress: 'Bu bir mağaza adresi değil. www.magaza.example gibi yazın.',
    fileAddress:
      'Kullanıcı adı içermeyen, herkese açık tam bir adres verin; örneğin https://www.magaza.example/feed.xml.',
    paths: `Her satıra /outlet/ gibi bir yol ya da kendi sitenizden bir adres yazın. En çok ${f.mostExcluded} tane olabilir.`,
    delay: 'Süreyi saniye olarak yazın: en az 0, en çok bir hafta.',
    unconfirmed:
      'Hiçbir şey değişmedi. Bunun için kodu robots.txt dosyanızda görmemiz gerekir, ancak dosyayı şu anda okuyamıyoruz.',
    currency: 'Para birimini TRY gibi üç harfle yazın.',
    noFile: 'Denetlenecek bir dosya seçin.',
    tooLarge: `Dosya çok büyük. Sınır ${f.uploadSize}, açıldıktan sonra ${f.unpackedSize}. Gzip ile sıkıştırın ya da bir bölümünü denetleyin.`,
    busy: 'Şu anda çok fazla istek var. Birkaç dakika sonra yeniden deneyin.',
    form: 'Formu okuyamadık. Geri dönüp yeniden deneyin.',
  },
});
