import { pantry } from '../../covers/pantry.ts';
import { CREATORS } from '../members.ts';
import type { SampleProgram } from '../types.ts';

export const smallKitchen: SampleProgram = {
  title: 'The Small Kitchen',
  owner: CREATORS.mara,
  description:
    'Good dinners from two burners and one decent knife. ' +
    'Each episode takes an ordinary ingredient and gives it our full attention.',
  genre: 'Leisure',
  language: 'en',
  sound: { tonic: 65, mode: 'major', beatsPerMinute: 112, lead: 'marimba', backing: 'guitar' },
  cover: pantry,
  episodes: [
    {
      title: 'Onions Take Longer Than That',
      number: 1,
      release: { daysAgo: 97 },
      notes: `Every recipe says ten minutes. We set a timer and tell you the truth.

- **10 minutes:** soft, good for soup
- **25 minutes:** golden, good for nearly everything
- **50 minutes:** jam, good on a spoon

[The onion tart we made afterwards](https://example.org/small-kitchen/onions)`,
    },
    {
      title: 'In Defence of Tinned Tomatoes',
      number: 2,
      release: { daysAgo: 69 },
      notes: `For ten months of the year the tin beats the market stall. We taste nine of them, blind.

The winner was the *second cheapest*. Buy them whole, crush them by hand, and give them more butter than seems polite.

[The score sheet](https://example.org/small-kitchen/tomatoes)`,
    },
    {
      title: 'One Egg, Five Ways',
      number: 3,
      release: { daysAgo: 41 },
      notes: `The fastest dinner there is, and the least forgiving. From easiest to bravest:

1. Boiled for six and a half minutes
2. Fried in olive oil, with a lace edge
3. Scrambled, *slowly*
4. Poached, with no whirlpool
5. The rolled omelette`,
    },
    {
      title: 'Peas Belong in the Freezer',
      number: 4,
      release: { daysAgo: 16 },
      notes: `A pea starts turning to starch once it is picked, so the frozen one is the fresh one.

We make a soup in the time it takes to toast the bread. You need **peas, mint, stock** and something sharp to finish.

[The recipe](https://example.org/small-kitchen/peas)`,
    },
    {
      title: 'It Probably Needs Lemon',
      number: 5,
      release: { daysAgo: 4 },
      notes: `When dinner tastes flat and more salt doesn't help, the missing thing is acid.

- Zest goes in early, juice goes in **last**
- When vinegar does the job better
- A jar of preserved lemons, in five minutes and a month

[Print the method](https://example.org/small-kitchen/lemons)`,
    },
  ],
};
