import { ADMIN } from '../members.ts';
import type { SampleProgram } from '../types.ts';

export const transmitterShed: SampleProgram = {
  title: 'Notes from the Transmitter Shed',
  owner: ADMIN,
  description:
    'How a very small station stays on the air, explained by the volunteer with the soldering iron.',
  genre: 'Technology',
  language: 'en',
  sound: { tonic: 72, mode: 'major', beatsPerMinute: 98, lead: 'kalimba', backing: 'pad' },
  episodes: [
    {
      title: 'A Studio Made of Duvets',
      number: 1,
      release: { daysAgo: 125 },
      notes: `The room matters more than the microphone. Here is ours, built for the price of a takeaway.

- Hang something soft **behind** you
- Speak a hand's width from the microphone
- Unplug the fridge, and put your keys in it so that you remember`,
    },
    {
      title: 'Hunting the Hum',
      number: 2,
      release: { daysAgo: 58 },
      notes: `For three weeks, everything we broadcast had a low note under it. We find out why.

It was a *ground loop*. It is always a ground loop.

[Our wiring, before and after](https://example.org/shed/hum)`,
    },
    {
      title: 'Why Radio Travels Farther at Night',
      number: 3,
      release: { daysAgo: 12 },
      notes: `After sunset, medium-wave signals bounce off the upper atmosphere and land far over the horizon.

That bounce is called **skywave**. To hear it:

1. Wait until it is properly dark.
2. Take an AM radio outdoors.
3. Tune slowly, and turn the whole set as you go.

[Send us your reception report](https://example.org/shed/reports)`,
    },
  ],
};
