import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { bodyOf } from '@mannerly/net';
import { streetSchedule, streetTimes, zipFiles } from '@mannerly/simweb';
import fc from 'fast-check';
import { readSchedule } from './read-schedule.ts';
import { runsOn } from './schedule.ts';
import { isoDate, parseDay, parseTime, serviceClock } from './service-day.ts';
import { timetableOf } from './timetable.ts';

const read = (files, options = {}) => readSchedule(bodyOf(zipFiles(files)), options);
const eachFile = (change) =>
  Object.fromEntries(Object.entries(streetSchedule()).map(([name, text]) => change(name, text)));
const eachText = (change) => eachFile((name, text) => [name, change(text)]);
const eachRow = (change) =>
  eachText((text) =>
    text
      .trim()
      .split('\n')
      .map((row) => change(row.split(',')))
      .join('\n'),
  );

describe('an archive as people save it reads like a clean one', () => {
  test.each([
    ['a byte-order mark and CRLF', eachText((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['a folder inside the zip', eachFile((name, text) => [`feed/gtfs/${name}`, text])],
    [
      'names in capitals',
      eachFile((name, text) => [name.toUpperCase(), text.replace(/.*/, (row) => row.toUpperCase())]),
    ],
    ['columns in another order', eachRow((cells) => cells.reverse().join())],
    ['quotes and no last line break', eachRow((cells) => cells.map((cell) => `"${cell}"`).join())],
    ['spaces after commas', eachRow((cells) => cells.join(', '))],
    ['semicolons and decimal commas', eachRow((cells) => cells.join(';').replaceAll('.', ','))],
    ['a title row and empty rows', eachText((text) => `Export\n\n${text},,,\n\n`)],
    ['NULs that pad a cell', eachText((text) => text.replaceAll('daily', 'daily\0\0'))],
    ['dates with dashes', eachText((text) => text.replace(/(2027)(\d\d)(\d\d)/g, '$1-$2-$3'))],
    [
      'unsorted stop times',
      {
        ...streetSchedule(),
        'stop_times.txt': streetSchedule()
          ['stop_times.txt'].trim()
          .split('\n')
          .sort((a, b) =>
            a.startsWith('trip') ? -1 : b.startsWith('trip') ? 1 : b.slice(-3).localeCompare(a.slice(-3)),
          )
          .join('\n'),
      },
    ],
  ])('%s', async (_, files) => {
    expect(await read(files)).toEqual(await read(streetSchedule()));
  });

  test('gzipped, or with a comment of the wrong length', async () => {
    const zip = zipFiles(streetSchedule());
    const miscounted = Buffer.from(zip);
    miscounted.writeUInt16LE(680, zip.length - 2);

    for (const bytes of [gzipSync(zip), miscounted])
      expect((await readSchedule(bodyOf(bytes))).summary.trips).toBe(2);
  });
});

const FULL = {
  ...streetSchedule({
    'agency.txt': 'rail,Regional Rail,Europe/Warsaw\n',
    'trips.txt': 'R7,daily,loop,0,ring\n',
    'stop_times.txt': streetTimes('loop', '09:00'),
    'calendar_dates.txt': 'service_id,date,exception_type\ndaily,20270305,2\n',
    'frequencies.txt': 'trip_id,start_time,end_time,headway_secs\nloop,6:00:00,6:30:00,600\n',
    'shapes.txt': 'shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\nring,1,1,1\nring,1,2,2\n',
    'attributions.txt': 'organization_name,is_producer\nCity Hall,1\n',
    'feed_info.txt': 'feed_publisher_name,feed_start_date\nCity Hall,20270201\n',
  }),
  'stops.txt': `${streetSchedule()['stops.txt'].replace('stop_lon', 'stop_lon,parent_station').trim()},007\n007,Station\n`,
};
const edited = (file, from, to) => ({ ...FULL, [file]: FULL[file].replace(from, to) });

test.each(Object.keys(FULL))('a row of totals under %s is no record', async (file) => {
  const clean = await read(FULL);

  for (const totals of ['Total', 'Razem:,,12,3', 'Genel Toplam,40540610,14,3.5,,1'])
    expect(await read(edited(file, /$/, `${totals}\n`))).toEqual(clean);
});

test('a service called SUM is no row of totals', async () => {
  const { schedule, summary } = await read(eachText((text) => text.replaceAll('daily', 'SUM')));

  expect([schedule.services[0].weekdays, summary.warnings]).toEqual([127, []]);
});

test('reads the first day from a feed_info.txt with semicolons and a title', async () => {
  const { schedule } = await read(
    edited('feed_info.txt', /.*/s, (text) => `Info\n${text.replaceAll(',', ';')}`),
  );

  expect(isoDate(schedule.startsOn)).toBe('2027-02-01');
});

describe('an id that another file refers to', () => {
  const city = { agencies: ['city'] };

  test.each([
    ['routes.txt', 'city', 'CITY'],
    ['trips.txt', 'R7,daily,out', 'r7,daily,out'],
    ['trips.txt', 'daily,out', 'Daily,out'],
    ['trips.txt', 'ring', 'RING'],
    ['stop_times.txt', /^back/gm, 'BACK'],
    ['stop_times.txt', /,A,/g, ',a,'],
    ['stops.txt', ',007', ',7'],
    ['frequencies.txt', 'loop', 'Loop'],
    ['calendar.txt', 'daily', 'DAILY'],
    ['calendar_dates.txt', 'daily', 'DAILY'],
  ])('is found though %s spells %s as %s', async (file, from, to) => {
    const { schedule, summary } = await read(edited(file, from, to), city);

    expect(schedule).toEqual((await read(FULL, city)).schedule);
    expect(summary.warnings).toEqual([expect.stringMatching(/taken for one/)]);
  });

  test.each([
    ['routes.txt', /$/, 'R8,tram,8,0\n', 'unknown agency_id was left out ("tram")'],
    ['trips.txt', 'ring', 'oval', 'shapes.txt: a shape_id that trips.txt names has no points ("oval")'],
    ['stops.txt', ',007', ',008', 'no stop has this parent_station as its id ("008")'],
    ['calendar_dates.txt', 'daily', 'dayly', 'taken away from a service_id that has none ("dayly")'],
    ['frequencies.txt', 'loop', 'hoop', 'unknown trip_id was left out ("hoop")'],
    [
      'calendar_dates.txt',
      'daily,20270305,2',
      'DAILY,20280101,1',
      'whose days these trips do not get ("daily")',
    ],
  ])('gets a warning if %s names one that is not there', async (file, from, to, warning) => {
    expect((await read(edited(file, from, to), city)).summary.warnings).toEqual([
      expect.stringContaining(warning),
    ]);
  });

  test('must be exact where its file tells ids apart by letter case', async () => {
    const { summary } = await read(
      streetSchedule({ 'stops.txt': 'a,Other,2,2\n', 'stop_times.txt': 'out,9:00:00,9:00:00,b,9\n' }),
    );

    expect(summary.warnings).toEqual([expect.stringContaining('unknown stop_id')]);
  });
});

test('a frequency that ends at an earlier hour runs past midnight', async () => {
  const { schedule } = await read(edited('frequencies.txt', '6:00:00,6:30:00', '23:50:00,0:10:00'));

  expect(schedule.trips[2].frequencies).toMatchObject([{ from: parseTime('23:50'), to: parseTime('24:10') }]);
});

test('counts what it holds, and stores trips with the same stops and running times once', async () => {
  const { schedule, summary } = await read(
    streetSchedule({ 'trips.txt': 'R7,daily,later,0,\n', 'stop_times.txt': streetTimes('later', '09:00') }),
  );

  expect(summary).toEqual({ agencies: 1, routes: 1, stops: 6, trips: 3, stopTimes: 18, warnings: [] });
  expect([schedule.patterns.length, schedule.timings.length]).toEqual([2, 1]);
});

test('gives blank stop times a time in proportion to distance', async () => {
  const { schedule } = await read(
    streetSchedule({
      'trips.txt': 'R7,daily,x,0,\n',
      'stop_times.txt': 'x,9:00:00,,A,1\nx,,,B,2\nx,,,E,3\nx,,9:10:00,F,4\n',
    }),
  );

  expect(schedule.timings[schedule.trips[2].timing]).toEqual([0, 0, 120, 120, 480, 480, 600, 600]);
});

test('writes frequencies out as departures', async () => {
  const { schedule } = await read(
    streetSchedule({
      'frequencies.txt': 'trip_id,start_time,end_time,headway_secs\nout,6:00:00,6:30:00,600\n',
    }),
  );
  const departures = timetableOf(schedule, 1).departures('R7', parseDay('20270301'));

  expect(departures.map(({ start }) => start / 60)).toEqual([360, 370, 380, 490]);
});

test('takes its days from calendar_dates.txt alone', async () => {
  const files = streetSchedule({
    'calendar_dates.txt': 'service_id,date,exception_type\ndaily,20270305,1\n',
  });
  delete files['calendar.txt'];
  const { schedule } = await read(files);

  expect(isoDate(schedule.startsOn)).toBe('2027-03-05');
  expect(['20270304', '20270305'].map((day) => runsOn(schedule.services[0], parseDay(day)))).toEqual([
    false,
    true,
  ]);
});

test('reads another encoding when told to, and otherwise names the file and the setting', async () => {
  const files = {
    ...streetSchedule(),
    'stops.txt': Buffer.from(streetSchedule()['stops.txt'].replace('Stop A', '\xa3\xf3d\x9f'), 'latin1'),
  };

  await expect(read(files)).rejects.toThrow(/stops\.txt is not UTF-8.*`encoding`/);
  expect((await read(files, { encoding: 'windows-1250' })).schedule.stops[0].name).toBe('Łódź');
});

test('narrows a national feed to the chosen agencies', async () => {
  const files = streetSchedule({
    'agency.txt': 'rail,Regional Rail,Europe/Warsaw\n',
    'routes.txt': 'S1,rail,S1,2\n',
    'trips.txt': 'S1,daily,train,0,\n',
    'stop_times.txt': streetTimes('train', '07:00', 'CF'),
  });
  const { schedule, summary } = await read(files, { agencies: ['regional rail'] });

  expect(summary).toEqual({ agencies: 1, routes: 1, stops: 2, trips: 1, stopTimes: 2, warnings: [] });
  expect(schedule.patterns[0].stops.map((place) => schedule.stops[place].id)).toEqual(['C', 'F']);
  await expect(read(files, { agencies: ['ferry'] })).rejects.toThrow(
    /no agency "ferry".*rail \(Regional Rail\)/,
  );
});

test('leaves out a stray row with a warning that names its line', async () => {
  const { summary } = await read(streetSchedule({ 'stop_times.txt': 'out,9:00:00,9:00:00,Z,9\n' }));

  expect(summary.warnings).toEqual([
    'stop_times.txt line 14: a row with an unknown stop_id was left out ("Z")',
  ]);
});

test.each([
  [{ 'stop_times.txt': 'out,8:61:00,,F,9\n' }, 'stop_times.txt line 14: "8:61:00" is not a time'],
  [{ 'stops.txt': 'G,"Two\nlines",1,1\nH,Far,100,1\n' }, 'stops.txt line 10: "100" is not a coordinate'],
  [{ 'stops.txt': 'G,"Open,1,1\n' }, 'stops.txt line 8: a quotation mark is never closed'],
  [
    { 'calendar.txt': 'x,1,1,1,1,1,1,1,01/02/2027,20270301\n' },
    'calendar.txt line 3: "01/02/2027" is not a date',
  ],
  [
    { 'stops.txt': 'G,"Arka Stadion,1,1\nH,"Dom",1,1\n' },
    'stops.txt line 8: a quotation mark is out of place',
  ],
  [
    { 'frequencies.txt': `trip_id,start_time,end_time,headway_secs\n${'out,0:00,999:00,10\n'.repeat(20)}` },
    'frequencies.txt line 15: more departures than the limit of 5,000,000',
  ],
  [{ 'agency.txt': 'x,X,Warsaw\n' }, 'agency.txt line 3: "Warsaw" is not a time zone'],
  [{ 'shapes.txt': 'shape_id,lat,lon\n' }, 'shapes.txt line 1: the header has no column shape_pt_lat'],
  [
    { 'stop_times.txt': streetTimes('ghost', '09:00', 'ABCDEFABCDEF') },
    '12 rows name a trip or stop that the archive lacks',
  ],
])('refuses a broken archive, naming the place: %j', async (more, message) => {
  await expect(read(streetSchedule(more))).rejects.toThrow(message);
});

test('says why no trip has times', async () => {
  await expect(read(edited('trips.txt', /R7/g, 'R8'))).rejects.toThrow(/unknown route_id/);
});

test('refuses an archive that is cut short or lacks a file', async () => {
  await expect(readSchedule(bodyOf(zipFiles(streetSchedule()).subarray(0, 500)))).rejects.toThrow(
    'cut short',
  );
  await expect(read({ 'agency.txt': streetSchedule()['agency.txt'] })).rejects.toThrow('has no routes.txt');
});

describe('times', () => {
  const at = (day, time) =>
    new Date((serviceClock('Europe/Warsaw').startOf(parseDay(day)) + parseTime(time)) * 1000).toISOString();

  test('past 24:00 belong to the day before', () => {
    expect(at('20270115', '24:03:30')).toBe('2027-01-15T23:03:30.000Z');
  });

  test('count from noon less 12 hours on the days when clocks change', () => {
    expect([at('20270328', '01:00:00'), at('20270328', '08:00:00')]).toEqual([
      '2027-03-27T23:00:00.000Z',
      '2027-03-28T06:00:00.000Z',
    ]);
    expect([at('20271031', '01:00:00'), at('20271031', '08:00:00')]).toEqual([
      '2027-10-31T00:00:00.000Z',
      '2027-10-31T07:00:00.000Z',
    ]);
  });

  test('parse to what was written, and any instant falls in its own service day', () => {
    const part = (max) => fc.integer({ min: 0, max });
    const zones = fc.constantFrom(
      'Europe/Warsaw',
      'America/Santiago',
      'Pacific/Kiritimati',
      'Australia/Lord_Howe',
    );

    fc.assert(
      fc.property(part(99), part(59), part(59), zones, part(4e8), (hours, minutes, seconds, zone, offset) => {
        const written = [hours, minutes, seconds].map((each) => String(each).padStart(2, '0')).join(':');
        const clock = serviceClock(zone);
        const day = clock.dayAt(1.6e9 + offset);

        expect(parseTime(written)).toBe(hours * 3600 + minutes * 60 + seconds);
        expect(clock.startOf(day)).toBeLessThanOrEqual(1.6e9 + offset);
        expect(clock.startOf(day + 1)).toBeGreaterThan(1.6e9 + offset);
      }),
      { seed: 1 },
    );
  });
});

test.each([
  ['"Szpital "Bródnowski""', 'Szpital "Bródnowski"'],
  ['"Szpital "Bródnowski, Wola""', 'Szpital "Bródnowski, Wola"'],
  ['"Rondo, "Radosław" 01"', 'Rondo, "Radosław" 01'],
  ['"Arka" Stadion', '"Arka" Stadion'],
])('quotation marks that are not doubled, as in %s, cost a warning and no row', async (cell, name) => {
  const { schedule, summary } = await read(
    streetSchedule({ 'stops.txt': `G,${cell},1,2\r\nH,"Dom ""A""",1,3\n` }),
  );

  expect(schedule.stops.slice(6)).toMatchObject([
    { name, lon: 2 },
    { name: 'Dom "A"', lon: 3 },
  ]);
  expect(summary.warnings).toEqual([expect.stringContaining('stops.txt line 8: a quotation mark')]);
});
