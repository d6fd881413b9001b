import { planet } from '../../covers/planet.ts';
import { CREATORS } from '../members.ts';
import type { SampleProgram } from '../types.ts';

export const slowOrbit: SampleProgram = {
  title: 'Slow Orbit',
  owner: CREATORS.ines,
  description:
    'Astronomy at bedtime pace. One question about the night sky in each episode, ' +
    'answered without hurry and without equations.',
  genre: 'Science',
  language: 'en',
  sound: { tonic: 69, mode: 'minor', beatsPerMinute: 66, lead: 'celesta', backing: 'pad' },
  cover: planet,
  radio: {
    schedule: {
      time_zone: 'America/Sao_Paulo',
      slots: [
        { weekday: 4, start: '22:00', end: '23:00' },
        { weekday: 7, start: '23:30', end: '00:30' },
      ],
    },
  },
  episodes: [
    {
      title: 'Why Is the Night Dark?',
      season: 1,
      number: 1,
      release: { daysAgo: 104 },
      notes: `If stars went on for ever in every direction, the whole sky should blaze. It doesn't.

The puzzle is called **Olbers' paradox**, and its answer is that the universe has an age: most light has not had time to reach us.

[Further reading](https://example.org/slow-orbit/dark)`,
    },
    {
      title: 'The Moon Is Leaving, Slowly',
      season: 1,
      number: 2,
      release: { daysAgo: 76 },
      notes: `It moves away by almost four centimetres a year, about as fast as fingernails grow.

- How mirrors left on the Moon let us measure that
- What the tides have to do with it
- Why fossil corals remember a *shorter day*`,
    },
    {
      title: 'A Day Longer Than a Year',
      season: 1,
      number: 3,
      release: { daysAgo: 48 },
      notes: `Venus takes 243 of our days to turn once, and only 225 to go round the Sun.

We spend an imagined afternoon there, and wait for a sunset **in the east**.

[Where to find Venus this month](https://example.org/slow-orbit/venus)`,
    },
    {
      title: 'Your First Night with Binoculars',
      season: 1,
      number: 4,
      release: { daysAgo: 19 },
      notes: `You need no telescope. Take a coat, a chair and twenty minutes for your eyes to adjust.

1. Start with the Moon, along the edge of its shadow.
2. Find Jupiter, and count the dots beside it.
3. End on the **Pleiades**.

[A star chart to print](https://example.org/slow-orbit/chart)`,
    },
    {
      title: "Saturn's Rings Won't Last",
      season: 1,
      number: 5,
      release: { daysAgo: 2 },
      notes: `The rings are raining onto the planet, and we may be lucky to have caught them at all.

## Tonight

- Wider than twenty Earths, and in places no thicker than a house
- The small moons that keep their edges tidy
- Why nobody agrees on *how old* they are

[Pictures and sources](https://example.org/slow-orbit/rings)`,
    },
  ],
};
