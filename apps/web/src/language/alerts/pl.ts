import type { alerts as english } from './en.ts';

export const alerts: typeof english = {
  alerts: {
    title: 'Twoje alerty',
    lead: 'Trafiają na to urządzenie. Nie ma konta: zapisujemy tylko jego adres powiadomień, to, co obserwujesz, i wybrane godziny.',
    none: 'Niczego jeszcze nie obserwujesz',
    noneText: 'Obserwuj linię lub cenę, a powiadomimy to urządzenie, gdy coś się zmieni.',
    follow: 'Obserwuj',
    following: 'Obserwujesz',
    remove: 'Usuń',
    test: 'Wyślij powiadomienie testowe',
    tested: 'Wysłano. Powinno dotrzeć w ciągu kilku sekund.',
    blocked:
      'Powiadomienia z tej witryny są wyłączone w przeglądarce, więc obserwowane alerty do Ciebie nie docierają.',
    allow: 'Włącz je',
    unconfirmed:
      'Nie udało się potwierdzić ostatniej zmiany, więc otrzymywane alerty mogą się różnić od tego, co tu widać.',
    gone: 'Tej pozycji nie ma już w witrynie, więc alerty nie będą przychodzić.',
    everything: 'Wszystkie komunikaty',
    wholeNetworks: 'Obserwuj całego przewoźnika lub środek transportu',
    hours: {
      title: 'Kiedy powiadamiać',
      anyTime: 'Alerty komunikacyjne dostajesz o każdej porze.',
      saved:
        'Zapisano. Alerty komunikacyjne dostajesz tylko w tych godzinach. To, co na ich początku nadal obowiązuje, wysyłamy wtedy.',
      unsaved: 'Jeszcze nie zapisano.',
      days: 'Dni',
      from: 'Od',
      to: 'Do',
      add: 'Dodaj godziny',
      remove: 'Usuń te godziny',
      save: 'Zapisz',
    },
    problems: {
      unknown: 'Witryna nie może wysyłać alertów o tej pozycji, więc nie można jej obserwować.',
      tooSoon: 'Test wysłano przed chwilą. Odczekaj kilka sekund, zanim wyślesz następny.',
      notSent: 'Nie udało się wysłać testu. Spróbuj ponownie za chwilę.',
      off: 'Powiadomienia nie są włączone w tej witrynie.',
      unsupported:
        'Ta przeglądarka nie może tu odbierać powiadomień. Na iPhonie najpierw dodaj witrynę do ekranu początkowego.',
      denied:
        'Powiadomienia z tej witryny są zablokowane. Zezwól na nie w ustawieniach przeglądarki i spróbuj ponownie.',
      failed: 'Nie udało się zapisać. Spróbuj ponownie za chwilę.',
    },
  },
};
