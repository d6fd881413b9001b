import { record } from '../../covers/record.ts';
import { CREATORS } from '../members.ts';
import type { SampleProgram } from '../types.ts';

export const badPressings: SampleProgram = {
  title: 'Bad Pressings',
  owner: CREATORS.otis,
  description:
    'A record-shop clerk digs through the bargain bin and argues for albums that nobody bought. ' +
    'Strong opinions, stronger language.',
  genre: 'Music',
  language: 'en',
  explicit: true,
  sound: {
    tonic: 67,
    mode: 'minor',
    beatsPerMinute: 124,
    lead: 'electricPiano',
    backing: 'marimba',
  },
  cover: record,
  episodes: [
    {
      title: 'The Disco Album a Dentist Paid For',
      season: 1,
      number: 1,
      release: { daysAgo: 111 },
      notes: `Five hundred copies, a full string section, and a title track about flossing. It is *damn good*.

- Side one: better than it has any right to be
- Side two: eleven minutes of cowbell

[The sleeve, which must be seen](https://example.org/bad-pressings/dentist)`,
    },
    {
      title: 'Mastered at the Wrong Speed',
      season: 1,
      number: 2,
      release: { daysAgo: 73 },
      notes: `The plant cut it too slow, the band never noticed, and a whole local scene copied the sound.

We play it both ways and take sides. **The mistake wins.**`,
    },
    {
      title: 'Three Drummers Quit During This Song',
      season: 2,
      number: 1,
      release: { daysAgo: 35 },
      notes: `One chorus, fourteen months, and a studio bill that sank the label.

1. The first left over the tempo.
2. The second left over the first.
3. The third went out for strings, and *drums have no strings*.

[The session log](https://example.org/bad-pressings/drummers)`,
    },
    {
      title:
        'Worst Sleeves of the Bargain Bin: A Listener Special, with Apologies to Everyone Pictured',
      season: 2,
      number: 2,
      release: { daysAgo: 26 },
      notes: `You sent in sixty covers. We describe the ten worst, out loud, on the radio.

There are matching jumpers, a horse indoors, and a man who is *clearly* standing in a hole.

[The whole gallery](https://example.org/bad-pressings/sleeves)`,
    },
    {
      title: 'Who the Hell Is on the B-Side?',
      season: 2,
      number: 3,
      release: { daysAgo: 9 },
      notes: `A polka single with a perfect, uncredited soul ballad on the back. We try to find the singer.

What we have so far:

- initials scratched into the run-out groove
- a receipt, left in the sleeve
- one **very** defensive accordionist

Know the voice? [Send us a tip](https://example.org/bad-pressings/tips).`,
    },
  ],
};
