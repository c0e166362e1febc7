import { expect, test } from '@jest/globals';
import { compare } from './match.ts';
import { profileOf } from './profile.ts';
import { rememberingScales } from './scales.ts';

const costing = (profile, amount) => ({ ...profile, price: { amount, currency: 'EUR' } });

test('copies of one description are weighed once, and each is still judged by its own price', () => {
  const scales = rememberingScales();
  const machine = costing(profileOf({ name: 'Acme KX4410 Zither' }), 400);
  const described = profileOf({ name: 'Acme KX4410 Zither Plectra' });
  const [dear, cheap] = [costing(described, 390), costing(described, 150)];

  expect(scales(machine, cheap)).toBe(scales(machine, dear));
  expect([dear, cheap].map((copy) => compare(machine, copy, scales).same)).toEqual([true, false]);
});
