import type { notices as english } from './en.ts';

export const notices: typeof english = {
  notices: {
    title: 'Sefer duyuruları',
    lead: 'İşletmecilerin duyuruları, kendi sözleriyle.',
    filter: 'Hat, örneğin 4 veya M1',
    status: { active: 'Güncel', ended: 'Sona eren', expired: 'Süresi dolan' },
    show: 'Göster',
    fromOperators: 'İşletmecilerden',
    none: 'Duyuru yok',
    noneText: 'Seçiminize uyan bir duyuru yapılmadı.',
    original: 'Aslını oku',
    whole: 'Tümünü göster',
    less: 'Daha az göster',
    updated: 'Güncellendi',
    allLines: 'Tüm hatlar',
    measured: 'Bizim ölçümümüz',
    measuredText: 'Araç verilerinden hesaplanmıştır. İşletmecinin duyurusu değildir.',
    since: (time) => `${time} itibarıyla`,
    quiet: (operator) => `${operator} kaynağından veri gelmiyor.`,
    quietSince: (when) => `Son okuma: ${when}. Burada eksikler olabilir.`,
    quietAlways: 'Henüz okunamadı. Burada eksikler olabilir.',
    sources: 'Veri kaynakları',
  },
};
