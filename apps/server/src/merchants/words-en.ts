import type { Formats } from './formats.ts';

export const en = (f: Formats) => ({
  title: 'For shops',
  lead: 'Check your product feed, get your shop listed, or slow and stop our bots. You need no account.',
  aboutBots: 'What our bots do',
  back: 'Back to the page for shops',

  start: {
    title: 'Manage your shop',
    text: 'Prove that the shop is yours with one line in its robots.txt. You can then see our visits and your offers, name a feed or a sitemap, and slow or stop us.',
    address: 'Your shop’s address',
    send: 'Get my code',
  },

  upload: {
    title: 'Check a feed',
    text: `See what we would read from your file. It may be up to ${f.uploadSize}, or gzipped and up to ${f.unpackedSize} unpacked. We keep nothing of it.`,
    file: 'Feed file',
    address: 'Shop address, if the file has no whole links',
    currency: 'Currency, such as EUR, if the file names none',
    send: 'Check it',
  },

  formats: {
    title: 'Formats that we take',
    text: 'Each product needs a name, a price and a link. Keep its id the same from one file to the next. Most other XML and CSV files with everyday field names work too.',
    platforms:
      'A Shopify or WooCommerce shop has a feed already. Name /products.json or /wp-json/wc/store/v1/products, and we read it a page at a time.',
  },

  report: {
    title: 'Your feed’s report',
    offers: 'Offers read',
    leftOut: 'Rows left out',
    fault: 'We could not read the whole file:',
    rows: 'Rows:',
    rowsAre: 'In a table, a row is a line. In XML or JSON it is a product, counted from 1.',
    moreRows: (count: number) => `Further rows left out: ${f.number(count)}. Mend these and check again.`,
    improve: 'What would improve matching',
    complete: 'Nothing. Every offer has all that we use.',
    first: 'The first offers',
    lacking: (count: number) => `Offers without it: ${f.number(count)}.`,
  },

  lacks: {
    gtin: 'A valid barcode (GTIN or EAN) is the surest way to meet the same product in other shops.',
    mpn: 'Where there is no barcode, give the maker’s part number (MPN).',
    brand: 'A brand keeps similar names apart.',
    availability: 'Availability tells shoppers that they can buy it now.',
    shipping: 'A delivery cost lets us show the full price.',
    category: 'A category helps shoppers to find it.',
    image: 'A picture is shown in search results.',
  },

  proof: {
    title: 'Prove that the shop is yours',
    add: 'Add this line anywhere in this file, and leave it there:',
    own: 'It is a comment, so it changes no rule. Never add a code that someone else sent you: it would give them this page.',
    keep: `Bookmark this page, and keep its address secret. It becomes your private link once we see the code. Without the code it is deleted after ${f.unprovedDays} days.`,
    check: 'Check robots.txt',
    missing: (next: Date) =>
      `The code is not in our copy of your robots.txt. We read that file at most once in ${f.robotsMaxAge}, so check again after ${f.time(next)}.`,
    unreadable:
      'We could not read your robots.txt. Check the address, and that the file is served to our bots at /robots.txt itself; then try again in a minute. After a 403 or 429 we stay away for at least an hour. If we were asked to stop visiting your site, write to us.',
    unknown: 'This link is unknown or has expired. You can get a new one.',
  },

  shop: {
    private: `This page’s address is your private link. Anyone who has it can act for your shop. To cancel it, take the code out of robots.txt: it lapses within ${f.robotsMaxAge} of our being able to read the file.`,
    unconfirmed:
      'We cannot read your robots.txt just now. You can still slow or stop us; other changes must wait.',

    record: `Our visits in the last ${f.recordDays} days`,
    requests: 'Requests',
    bytes: 'Data read',
    atOnce: 'Most at once',
    notModified: 'Answered with 304',
    refused: 'Refused by you',
    failed: 'Failed',
    awayUntil: 'Staying away until',

    offers: 'Your listed offers',
    listed: 'Listed',
    feedRead: 'Feed last read',
    never: 'Not yet',
    feedFails:
      'Our last try at your feed failed. Check that it can be downloaded, and upload it for a report.',
    product: 'Product',
    price: 'Price',
    seen: 'Last seen',
    more: 'More offers',

    traffic: `Shoppers we sent you in the last ${f.clickDays} days`,
    allClicks: 'In all',
    day: 'Day (UTC)',
    clicks: 'Clicks',

    limits: 'Slow or stop us',
    atOnceText: `Every bot obeys within ${f.obeyWithin}. Nobody has to approve it.`,
    delay: 'Seconds between requests (0 for no delay)',
    setDelay: 'Set the delay',
    delayIs: (seconds: number) => `We wait ${f.number(seconds)} s between requests.`,
    paths: 'Paths to leave alone, one a line',
    exclude: 'Exclude',
    excluded: 'Excluded',
    include: 'Allow again',
    stopText:
      'Stopping ends all our requests to your site, and takes your offers off our pages. To come back, you ask us from this page.',
    stop: 'Stop all visits',
    stopped: 'Stopped. We ask your site for nothing, and show none of your offers.',
    resume: 'Ask us to come back',

    name: 'Name a feed or a sitemap',
    nameText:
      'We read it once we have approved it; the answer appears here. With a feed, we no longer visit your product pages.',
    addressOf: { feed: 'Feed address', sitemap: 'Sitemap address' },
    send: { feed: 'Send the feed', sitemap: 'Send the sitemap' },
    states: { open: 'Waiting for approval', approved: 'Approved', declined: 'Declined' },
  },

  refusals: {
    shopAddress: 'That is not a shop’s address. Write it like www.shop.example.',
    fileAddress:
      'Give a whole public address with no login in it, such as https://www.shop.example/feed.xml.',
    paths: `Write one path a line, such as /outlet/, or an address on your own site. There can be up to ${f.mostExcluded}.`,
    delay: 'Give the delay as a number of seconds, from 0 to a week’s worth.',
    unconfirmed:
      'Nothing was changed. For this we must see the code in your robots.txt, which we cannot read just now.',
    currency: 'Give the currency as three letters, such as EUR.',
    noFile: 'Choose a file to check.',
    tooLarge: `The file is too large. The limit is ${f.uploadSize}, or ${f.unpackedSize} once unpacked. Gzip it, or check a part of it.`,
    busy: 'Too many requests just now. Try again in a few minutes.',
    form: 'We could not read that form. Go back and try again.',
  },
});

export type Words = ReturnType<typeof en>;
