import type { Figures } from './figures.ts';

export const en = (f: Figures) => ({
  title: 'About our bots',
  lead: 'You may have found one of our bots in your logs. This page says what they do, and how to slow them down or keep them out.',

  contact: 'Who to write to',
  runBy: 'Run by',
  write: 'Contact',
  replyWithin: 'We reply within',
  noContact: 'No contact has been set, so these bots are not visiting any public site.',
  obey: `Tell us your site’s name and what you want: fewer requests, some paths left alone, or no visits at all. Once we enter it, every bot obeys within ${f.obeyWithin}.`,

  everyBot: 'What every bot does',
  promises: [
    'It says who it is on every request, and never poses as a browser.',
    'It only reads, with GET and HEAD. No cookies, forms, logins or JavaScript.',
    `It reads robots.txt first, from a copy at most ${f.robotsMaxAge} old. If that file fails to load, it asks for nothing else.`,
    'It waits out Crawl-delay and Retry-After, however long.',
    'It asks for gzip and sends If-None-Match and If-Modified-Since, so an unchanged page costs you a 304.',
    `Because these headers can get stuck, a regular visit may go without them once in ${f.pollInFullEvery} for a feed, once in ${f.pageInFullEvery} for a product page, and once after our reader or its settings change.`,
    'It keeps no personal data, and credits you wherever your data is shown.',
  ],

  rows: {
    visits: 'What it visits',
    often: 'How often',
    atOnce: 'At once',
    trouble: 'If you refuse or fail',
    use: 'What the data is for',
  },
  bots: {
    products: {
      title: 'Price crawler',
      visits:
        'Your sitemaps, then the product pages that they list. It follows no links, and never enters search, cart, checkout, account or filter pages.',
      often: `Each product every ${f.revisitSoonest} to ${f.revisitLatest}, and more rarely if it is long out of stock. Sitemaps every ${f.sitemapsEvery}.`,
      atOnce: `${f.usualAtOnce} requests as a rule, and never more than ${f.mostAtOnce}.`,
      trouble: `After a refusal (${f.storeRefusals}) it stays away for at least ${f.storeClosedFor}, and longer if it happens again.`,
      use: 'Price comparison and price alerts. It reads the name, price, availability, barcode and picture, and every offer links straight to your page.',
    },
    notices: {
      title: 'Notice reader',
      visits:
        'Your feed or page of disruptions, and an entry’s own page when it is new, changed or still active.',
      often: `A feed at most once in ${f.pollEvery}. A page gets a HEAD as often, and a GET after a change or once in ${f.controlFetchEvery}.`,
      atOnce: `${f.noticesAtOnce} request.`,
      trouble: `At most ${f.tries} tries after a network error or a 5xx, and no further try after a 403 or 429.`,
      use: 'Telling riders about disruptions, in your own words, with your name and a link to the original.',
    },
    transit: {
      title: 'GTFS collector',
      visits: 'Only the GTFS and GTFS Realtime files that you publish.',
      often: `A realtime feed every ${f.realtimeSoonest} to ${f.realtimeLatest}, and no more often than it refreshes. The schedule at most once in ${f.archiveEvery}.`,
      atOnce: `${f.realtimeAtOnce} realtime requests and ${f.downloadsAtOnce} download.`,
      trouble: `It waits longer after each error, up to ${f.longestBackOff}.`,
      use: 'A live map and punctuality figures, with your licence shown. It keeps no driver or plate details.',
    },
  },

  verify: 'Check that it is really us',
  signed: `Anyone can copy a User-Agent, so every request is also signed with Web Bot Auth (RFC 9421, Ed25519). A signature holds for your host alone, and for ${f.signatureLasts}. Ours come with this header:`,
  verifySteps:
    'Verify the Signature and Signature-Input headers with the key that keyid names, from the directory below. Your CDN may do this for you, and Cloudflare’s open-source web-bot-auth library does it on your own server. A request that fails the check is not ours.',
  unsigned: 'These bots do not sign their requests, so you can tell them only by their User-Agent.',

  robots: 'Limit or block them yourself',
  robotsLead: `Add these lines to your robots.txt. They take effect within ${f.robotsMaxAge}.`,
  ownGroup:
    'A bot that has a group of its own ignores the * group, so repeat any rules from there that should still apply.',
  slow: 'One request every 10 seconds',
  exclude: 'Leave some paths alone',
  block: 'Keep all three out',

  merchants: 'For shops: check a feed, get listed, or slow and stop us yourself',
  feed: 'Send a feed instead',
  feedText:
    'If you run a store, send us the address of an XML, CSV or JSON product feed, such as the one you make for Google Merchant Center. We then read that one file and stop crawling your pages. Each item needs a name, a price and a link; a barcode, availability and a picture help. If the file is on another host than your store, such as a storage bucket, a 401 or 403 for that host’s robots.txt counts as no rules.',
});

export type Words = ReturnType<typeof en>;
