import ICAL from 'ical.js';
import { expect, test } from 'vitest';
import { bodyOf, createProgram, openSite, setClock } from '../../tests/support/api.ts';
import { scheduledPrograms } from './index.ts';

async function openStation() {
  // A Monday, six days before Europe's clocks go forward.
  setClock('2027-03-22T12:00:00Z');
  const site = await openSite();
  const ada = await site.member();
  const save = (id, time_zone, slots) =>
    ada.post(`/api/programs/${id}/schedule`, { time_zone, slots });
  async function addProgram(title, time_zone, slots) {
    const { id } = await createProgram(ada, { kind: 'radio', title });
    return { id, ...bodyOf(await save(id, time_zone, slots)) };
  }
  return { site, ada, save, addProgram };
}

const slot = (weekday, start, end) => ({ weekday, start, end });

test('the owner saves a week, and hears what is wrong with one', async () => {
  const { site, ada, save } = await openStation();
  const { id } = await createProgram(ada, { kind: 'radio' });
  const read = async () => (await site.guest.get(`/api/programs/${id}/schedule`)).body;
  const faults = async (zone, slots) => (await save(id, zone, slots)).body.errors;
  expect(await read()).toMatchObject({ time_zone: null, slots: [] });

  const week = [slot(1, '01:00', '01:00'), slot(7, '23:00', '01:00')];
  await save(id, 'europe/berlin', week.toReversed());
  for (const zone of ['Mars/Olympus', '+01:00', '2027-01-01T00:00Z']) {
    expect(await faults(zone, [])).toEqual({
      time_zone: ['Choose a time zone by its IANA name, such as Europe/London'],
    });
  }
  expect(Object.keys(await faults('UTC', [slot(8, '24:00', '')]))).toEqual([
    'slots.0.weekday',
    'slots.0.start',
    'slots.0.end',
  ]);
  expect(await faults('UTC', [slot(1, '00:30', '02:00'), slot(7, '23:00', '01:00')])).toEqual({
    slots: ['Sunday 23:00–01:00 overlaps Monday 00:30–02:00. Change one of them.'],
  });
  expect(await faults('UTC', Array(201).fill(week[0]))).toEqual({
    slots: ['A program can have 200 slots a week at most'],
  });
  expect(await read()).toMatchObject({ time_zone: 'Europe/Berlin', slots: week });

  await save(id, 'Asia/Tokyo', []);
  expect(await read()).toMatchObject({ time_zone: 'Asia/Tokyo', slots: [] });
  expect((await save((await createProgram(ada)).id, 'UTC', [])).status).toBe(409);
});

test('programs may overlap, the latest-started leads, and hidden ones stay out', async () => {
  const { site, ada, addProgram } = await openStation();
  const day = await addProgram('All Day', 'UTC', [slot(1, '00:00', '00:00')]);
  await addProgram('After', 'UTC', [slot(2, '00:00', '01:00')]);
  const news = await addProgram('News', 'America/New_York', [slot(1, '15:00', '16:00')]);
  const at = (time) => scheduledPrograms(site.db, Date.parse(time));
  const upcoming = async (query) =>
    (await ada.get(`/api/schedule?${query}`)).body.data.map(
      ({ program, starts_at }) => `${program.title} ${starts_at.slice(5, 16)}`,
    );

  expect(news.overlaps).toMatchObject([{ program: { title: 'All Day' } }]);
  expect((await site.guest.get(`/api/programs/${news.id}/schedule`)).body.overlaps).toEqual([]);
  expect(await at('2027-03-22T19:00Z')).toEqual([news.id, day.id]);
  expect(await at('2027-03-22T20:00Z')).toEqual([day.id]);
  expect(await at('2027-03-24T20:00Z')).toEqual([]);
  expect(await upcoming('limit=4')).toEqual([
    'All Day 03-22T00:00',
    'News 03-22T19:00',
    'After 03-23T00:00',
    'All Day 03-29T00:00',
  ]);
  expect(await upcoming(`program_id=${news.id}&from=2027-10-27T00:00:00Z&limit=2`)).toEqual([
    'News 11-01T19:00',
    'News 11-08T20:00',
  ]);

  await site.db
    .updateTable('programs')
    .set({ status: 'suspended' })
    .where('id', '=', news.id)
    .execute();
  expect(await at('2027-03-22T19:00Z')).toEqual([day.id]);
  expect(await upcoming('limit=2')).toEqual(['All Day 03-22T00:00', 'After 03-23T00:00']);
  expect(await upcoming(`program_id=${news.id}`)).toEqual([]);
  expect((await ada.get(`/api/programs/${day.id}/schedule`)).body.overlaps).toEqual([]);
  expect((await site.guest.get(`/api/programs/${news.id}/schedule`)).status).toBe(404);
  expect((await ada.get(`/programs/${news.id}/schedule.ics`)).status).toBe(404);
  expect((await ada.get(`/api/programs/${news.id}/schedule`)).status).toBe(200);
});

test('a calendar reads the feed right across a clock change, and events keep their ids', async () => {
  const { site, save, addProgram } = await openStation();
  const title = `Jazz; Blues, \\n & ${'🎷'.repeat(40)}`;
  const { id } = await addProgram(title, 'Europe/Berlin', [slot(6, '22:00', '04:00')]);
  async function readEvents() {
    const { text, headers } = await site.guest.get(`/programs/${id}/schedule.ics`);
    expect(headers['content-type']).toBe('text/calendar; charset=utf-8');
    const calendar = new ICAL.Component(ICAL.parse(text));
    return calendar.getAllSubcomponents('vevent').map((event) => new ICAL.Event(event));
  }

  const events = await readEvents();
  expect(events.slice(0, 3).map(({ startDate, endDate }) => `${startDate} ${endDate}`)).toEqual([
    '2027-03-20T21:00:00Z 2027-03-21T03:00:00Z',
    '2027-03-27T21:00:00Z 2027-03-28T02:00:00Z',
    '2027-04-03T20:00:00Z 2027-04-04T02:00:00Z',
  ]);
  expect(events[0].summary).toBe(title);
  expect(new Set(events.map(({ uid }) => uid)).size).toBe(27);

  await save(id, 'Europe/Berlin', [slot(6, '22:00', '23:00')]);
  setClock('2027-03-29T12:00:00Z');
  const [first] = await readEvents();
  expect([first.uid, String(first.endDate)]).toEqual([events[1].uid, '2027-03-27T22:00:00Z']);
});
