import { expect, test } from '@jest/globals';
import { readAlertSettings } from './settings.ts';

test.each(['https://bot:sesame@ntfy.example', 'https://ntfy.example/?auth=sesame'])(
  'an ntfy server written as %s is refused, since every subscriber would be shown its secret',
  (url) => {
    const read = () => readAlertSettings({ env: { MANNERLY_NTFY_URL: url }, contact: null });

    expect(read).toThrow('Set MANNERLY_NTFY_TOKEN instead');
    expect(read).not.toThrow('sesame');
  },
);
