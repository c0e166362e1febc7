import { expect, test } from '@jest/globals';
import { echoRemover, publicUrl } from './public-url.ts';

test.each([
  '/pl/zak%C5%82%C3%B3cenia-w-ruchu',
  '/status/m1/2027/',
  '/bus4you/door2door',
  '/index.php?option=com_content&view=article&id=1234&Itemid=120',
  '/?post_type=impediment&format=rss',
])('the public is linked to all of %s', (rest) => {
  expect(publicUrl(`https://a.example${rest}`)).toBe(`https://a.example${rest}`);
});

test.each([
  ['/list?apikey=12&lang=pl', '/list?lang=pl'],
  ['/list?k=letmein&pin=1234&letmein#letmein', '/list'],
  ['/list?id=9f3Kq7X2&p=${KEY}', '/list'],
  ['/list;k=letmein', '/list'],
  ['/s3cret/list', '/'],
  ['/token/letmein/list', '/'],
  ['/${KEY}/list', '/'],
])('of %s, the public is linked to %s', (rest, kept) => {
  expect(publicUrl(`https://me:pw@a.example${rest}`)).toBe(`https://a.example${kept}`);
});

test('a key that the site repeats is blanked in links, wherever the source gave it, and not in words', () => {
  const env = { FOLDER: 'letmeinnow', HEADER: 'open/sesame', LANGUAGE: 'pl' };
  const remove = echoRemover(
    'https://a.example/${LANGUAGE}/${FOLDER}/feed?key=abc',
    { 'X-Key': '${HEADER}' },
    env,
  );

  expect(remove('abc /pl/letmeinnow/1?key=abc&t=open%2Fsesame')).toBe('abc /pl//1?key=&t=');
});
