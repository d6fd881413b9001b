import { lighthouse } from '../../covers/lighthouse.ts';
import { CREATORS } from '../members.ts';
import type { SampleProgram } from '../types.ts';

export const harbourLights: SampleProgram = {
  title: 'Harbour Lights',
  owner: CREATORS.mara,
  description:
    'Stories from a working port, told by the people who are up before it: ' +
    'pilots, net menders, ferry crews and one retired lighthouse keeper.',
  genre: 'Society & Culture',
  language: 'en',
  sound: { tonic: 62, mode: 'major', beatsPerMinute: 84, lead: 'guitar', backing: 'electricPiano' },
  cover: lighthouse,
  radio: {
    secondHost: CREATORS.ines,
    schedule: {
      time_zone: 'Europe/London',
      slots: [
        { weekday: 1, start: '07:00', end: '08:00' },
        { weekday: 3, start: '07:00', end: '08:00' },
        { weekday: 6, start: '09:00', end: '11:00' },
      ],
    },
  },
  episodes: [
    {
      title: 'The Last Keeper of Gannet Rock',
      season: 1,
      number: 1,
      release: { daysAgo: 118 },
      notes: `For thirty-one years he climbed 142 steps at dusk. Then a timer took over.

We go back up the tower with him and hear about:

- the winter the supply boat was **nineteen days** late
- why a keeper never looks at the lamp
- what he took with him when he locked the door

[Photographs from the lamp room](https://example.org/harbour-lights/gannet-rock)`,
    },
    {
      title: 'Four in the Morning at the Fish Market',
      season: 1,
      number: 2,
      release: { daysAgo: 90 },
      notes: `Six tonnes of fish change hands in forty minutes, and hardly anyone says a word.

An auctioneer teaches us to read the floor:

1. A raised eyebrow is a bid.
2. A turned back is *also* a bid.
3. A sneeze can cost you a box of turbot.`,
    },
    {
      title: 'A Rope Ladder in the Dark',
      season: 1,
      number: 3,
      release: { daysAgo: 62 },
      notes: `Every big ship is brought in by someone who boarded it at sea, by ladder, while it moved.

We ride out with the harbour pilot on a rough night in a rising wind.

> You don't jump. You wait until the sea puts you there, and then you step.

[Follow the approach on the chart](https://example.org/harbour-lights/approach)`,
    },
    {
      title: 'Lost Property on the Island Ferry',
      season: 2,
      number: 1,
      release: { daysAgo: 22 },
      notes: `Season two opens in a cupboard below the car deck, where nothing has been thrown away in years.

Still waiting for their owners:

- 212 umbrellas
- a wedding dress, *worn once*
- a cello, whose story takes up the second half

Is one of them yours? [Tell the purser](https://example.org/harbour-lights/lost).`,
    },
    {
      title: 'The Night the Foghorn Fell Silent',
      season: 2,
      number: 2,
      release: { daysAgo: 0 },
      notes: `When the old foghorn was switched off, half the town found that it could no longer sleep.

This is the story of the neighbours who bought it for a pound, and of the three years it took to make it sound again.

## In this episode

- A petition that began as a **noise complaint**
- The hunt for a compressor that nobody has made since 1958
- First breath, on a perfectly clear day

> It isn't a nice noise. It's just *our* noise.

See [the restoration diary](https://example.org/harbour-lights/foghorn), or read [the transcript](https://example.org/harbour-lights/foghorn/transcript).`,
    },
    {
      title: 'What the Dredger Brought Up',
      season: 2,
      number: 3,
      release: { inDays: 7 },
      notes: `Once a decade the channel is dug out, and the harbour gets its secrets back.

We sort the haul with the town's archivist: clay pipes, a ship's bell and **eleven bicycles**.`,
    },
    {
      title: 'The Net Loft',
      season: 2,
      number: 4,
      release: 'draft',
      notes: `Three sisters, one needle each, and a trawl the size of a church.

Still to do:

- record the second interview
- check the spelling of *every* knot`,
    },
  ],
};
