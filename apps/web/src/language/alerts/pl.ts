import type { alerts as english } from './en.ts';

export const alerts: typeof english = {
  alerts: {
    title: 'Twoje alerty',
    lead: 'Trafiają na to urządzenie. Nie ma konta: zapisujemy tylko jego adres powiadomień i to, co obserwujesz.',
    none: 'Niczego jeszcze nie obserwujesz',
    noneText: 'Obserwuj linię lub cenę, a powiadomimy to urządzenie, gdy coś się zmieni.',
    follow: 'Obserwuj',
    following: 'Obserwujesz',
    remove: 'Usuń',
    test: 'Wyślij powiadomienie testowe',
    tested: 'Wysłano. Powinno dotrzeć w ciągu kilku sekund.',
    problems: {
      off: 'Powiadomienia nie są włączone w tej witrynie.',
      unsupported:
        'Ta przeglądarka nie może tu odbierać powiadomień. Na iPhonie najpierw dodaj witrynę do ekranu początkowego.',
      denied:
        'Powiadomienia z tej witryny są zablokowane. Zezwól na nie w ustawieniach przeglądarki i spróbuj ponownie.',
      failed: 'Nie udało się zapisać. Spróbuj ponownie za chwilę.',
    },
  },
};
